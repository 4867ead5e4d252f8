import type { Installation } from '../../core/facts.js';
import type { RepoName } from '../../core/refs.js';
import type { GitHub } from '../../github/client.js';
import type { PendingKey } from '../../store/inbox.js';
import type { Lease } from '../../store/lease.js';
import type { Context } from '../context.js';

/** What one reconcile of one repository has to work with. */
export interface Pass extends Context {
  repo: RepoName;
  installation: Installation;
  github: GitHub;
  lease: Lease;
  /** What the inbox held when the pass began. Keys that arrive after these may be stops. */
  pending: PendingKey[];
}
