import { setTimeout } from 'node:timers/promises';

/** Repeats a check until it passes, and otherwise fails with its last error. */
export async function eventually<Result>(check: () => Result | Promise<Result>, timeoutMs = 40_000): Promise<Result> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}
