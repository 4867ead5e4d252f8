import { z } from 'zod';

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** Missing when the body is not JSON. */
  json?: unknown;
}

export const problemSchema = z.object({
  message: z.string().optional(),
  /** GraphQL's. */
  type: z.string().optional(),
  path: z.array(z.union([z.string(), z.number()])).nullish(),
  /** REST's. */
  field: z.string().optional(),
  code: z.string().optional(),
});
export type Problem = z.infer<typeof problemSchema>;

const complaintSchema = z.object({
  message: z.string().optional(),
  errors: z.array(z.union([problemSchema, z.string().transform((message): Problem => ({ message }))])).optional(),
});

export async function readReply(response: Response): Promise<Reply> {
  const reply = { status: response.status, headers: response.headers, text: await response.text() };
  try {
    return { ...reply, json: JSON.parse(reply.text) };
  } catch {
    return reply;
  }
}

export function problemsOf(reply: Reply): Problem[] {
  const { message, errors = [] } = complaintSchema.safeParse(reply.json).data ?? {};
  return message === undefined ? errors : [{ message }, ...errors];
}

export function reasonOf(problems: Problem[]): string {
  const reasons = problems.map(({ message, field, code }) => message ?? [field, code].filter(Boolean).join(' is '));
  return [...new Set(reasons)].join(': ') || 'no reason given';
}
