import { messageOf, NeedsPerson } from '../../core/errors.js';
import { listOf } from '../../core/views/format.js';
import type { OperationContext } from './context.js';

export interface Write {
  /** What it does, in the imperative: "add it to the board". */
  does: string;
  send(): Promise<unknown>;
}

export interface WriteReport {
  dryRun: boolean;
  /** What was done, or in a dry run what would have been. */
  writes: string[];
}

/** Sends writes in order, or in a dry run none. Once one has landed, a failure says which did and which did not. */
export async function send(
  { dryRun = false }: OperationContext,
  writes: Write[],
  advice = (): string => '',
): Promise<WriteReport> {
  const descriptions = writes.map(({ does }) => does);
  for (const [index, write] of dryRun ? [] : writes.entries()) {
    try {
      await write.send();
    } catch (error) {
      if (index === 0) throw error;
      const untried = descriptions.slice(index + 1);
      const account = [
        `Only some of it landed. Done: ${listOf(descriptions.slice(0, index))}.`,
        `Failed: ${write.does} (${messageOf(error)}).`,
        untried.length > 0 && `Not tried: ${untried.join(', ')}.`,
        advice(),
      ];
      throw new NeedsPerson(account.filter(Boolean).join(' '), { cause: error });
    }
  }
  return { dryRun, writes: descriptions };
}
