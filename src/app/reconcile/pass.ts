import type { Installation } from '../../core/facts.js';
import type { Key } from '../../core/keys.js';
import type { RepoName } from '../../core/refs.js';
import type { GitHub } from '../../github/client.js';
import type { Lease } from '../../store/lease.js';
import type { Context } from '../context.js';

/** What one reconcile of one repository has to work with. */
export interface Pass extends Context {
  repo: RepoName;
  installation: Installation;
  github: GitHub;
  lease: Lease;
  /** The keys that have arrived for the repository since the pass began. */
  newerKeys(): Promise<Key[]>;
}
