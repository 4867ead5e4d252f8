import type { Installation } from '../../core/facts.js';
import type { Ref, RepoName } from '../../core/refs.js';
import type { GitHub } from '../../github/client.js';
import type { Pointers } from '../../store/inbox.js';
import type { Lease } from '../../store/lease.js';
import type { Context } from '../context.js';

/** One look at one repository. */
export interface Pass extends Context {
  repo: RepoName;
  installation: Installation;
  github: GitHub;
  lease: Lease;
  /** What the inbox held when the pass began. */
  pointers: Pointers;
  /** Writes that GitHub refused for good. The pass is made once more with these, to say so on the issues. */
  refusals: Map<Ref, string>;
  aliases(): Promise<ReadonlyMap<string, RepoName>>;
}
