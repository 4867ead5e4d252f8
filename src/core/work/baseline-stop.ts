// Why the base is red, as a person is told it.
import { type CheckResult, describeFailure } from './checks.js';
import type { Stop } from './entries.js';

export function baselineStop({ failure }: CheckResult): Stop | undefined {
  if (!failure) return undefined;
  const detail = describeFailure(failure);
  return failure.phase === 'setup'
    ? { cause: 'setup', headline: 'Setup failed before any work was done.', detail }
    : { cause: 'baseline', headline: 'Verify already fails on the base, before any work was done.', detail };
}
