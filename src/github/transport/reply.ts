import type { OctokitResponse } from '@octokit/types';
import { z } from 'zod';

export type Reply = OctokitResponse<unknown>;

export const problemSchema = z.object({
  message: z.string().optional(),
  // GraphQL gives these two.
  type: z.string().optional(),
  path: z.array(z.union([z.string(), z.number()])).nullish(),
  // REST gives these two.
  field: z.string().optional(),
  code: z.string().optional(),
});
export type Problem = z.infer<typeof problemSchema>;

const complaintSchema = z.object({
  message: z.string().optional(),
  errors: z.array(z.union([problemSchema, z.string().transform((message): Problem => ({ message }))])).optional(),
});

/** The reply that made Octokit throw. There is none if the connection failed. */
export function replyIn(error: unknown): Reply | undefined {
  return (error as { response?: Reply }).response;
}

/** Octokit gives a body that is not JSON as text or bytes. */
export function isJson(data: unknown): boolean {
  return Array.isArray(data) || z.record(z.string(), z.unknown()).safeParse(data).success;
}

export function problemsOf(reply: Reply): Problem[] {
  const { message, errors = [] } = complaintSchema.safeParse(reply.data).data ?? {};
  return message === undefined ? errors : [{ message }, ...errors];
}

export function reasonOf(problems: Problem[]): string {
  const reasons = problems.map(({ message, field, code }) => message ?? [field, code].filter(Boolean).join(' is '));
  return [...new Set(reasons)].join(': ') || 'no reason given';
}
