// Why nothing can be built on the base, as a person is told it.
import { type CheckResult, describeFailure, describeLeftOut } from './checks.js';
import type { Stop } from './entries.js';
import { missingIn } from './missing.js';

export function baselineStop({ failure, lacksVerify, leftOut = [], problems = [] }: CheckResult): Stop | undefined {
  if (lacksVerify) {
    return {
      cause: 'unverified',
      headline: 'This project has code, but Armature found no command that checks it. Nothing has been spent.',
      detail: [...problems, ...leftOut.map((each) => describeLeftOut(each, String))].join('\n'),
    };
  }
  if (!failure) return undefined;
  const detail = describeFailure(failure);
  const missing = missingIn(failure);
  if (missing) return { cause: 'setup', headline: `The sandbox lacks ${missing.what}. ${missing.remedy}`, detail };
  return failure.phase === 'setup'
    ? {
        cause: 'setup',
        headline: 'Setup failed before any work was done. `setup` in `.armature.json` says how to install.',
        detail,
      }
    : { cause: 'baseline', headline: 'Verify already fails on the base, before any work was done.', detail };
}
