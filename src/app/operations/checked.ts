import { messageOf } from '../../core/errors.js';
import { type Diagnostic, failure } from '../../core/operations/findings.js';
import { adviceOn } from './failures.js';

/** Turns an error into a failure. Its message goes in `detail`, which is never posted, since it can name a host. */
export async function checked(check: string, run: () => Promise<Diagnostic[]>): Promise<Diagnostic[]> {
  try {
    return await run();
  } catch (error) {
    return [
      failure(check, 'It could not be checked.', 'Mend the error that `armature doctor` shows.', {
        detail: adviceOn(error) ?? messageOf(error),
      }),
    ];
  }
}
