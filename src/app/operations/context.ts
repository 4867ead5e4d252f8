import type { RepoName } from '../../core/refs.js';
import type { Limits } from '../../core/settings/settings.js';
import type { GitHub } from '../../github/client.js';
import type { Boards } from '../boards.js';

/** What every operation is given, whether a person runs it or the service does. */
export interface OperationContext {
  github: GitHub;
  /** Whose token the client holds. */
  actingAs: 'person' | 'app';
  boards: Boards;
  ceiling: Limits;
  /** The repository that the question was asked in. It finds the board when nothing else does. */
  home?: RepoName | undefined;
  /** Writes are worked out and reported, and not sent. */
  dryRun?: boolean;
}
