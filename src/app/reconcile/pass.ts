import type { Installation } from '../../core/facts.js';
import type { Filed, ObservedIssue } from '../../core/reconcile/state.js';
import type { Ref, RepoName } from '../../core/refs.js';
import type { Aliases } from '../../core/text/references.js';
import { readBranch } from '../../github/branches.js';
import type { GitHub } from '../../github/client.js';
import type { PendingKey } from '../../store/inbox.js';
import type { Lease } from '../../store/lease.js';
import type { Context } from '../context.js';
import { aliasesOf, type Configured, readInstalledRepositories } from '../repositories.js';
import { type FetchedIssue, IssueCache } from './issue-cache.js';

/** One look at one repository. */
export interface Pass extends Context {
  repo: RepoName;
  installation: Installation;
  github: GitHub;
  reader: IssueCache;
  /** A record is read once with each sighting, so that a second look never pairs it with an older issue. */
  described: Map<FetchedIssue, ObservedIssue>;
  lease: Lease;
  /** What the inbox held when the pass began. */
  pointers: PendingKey[];
  /** Writes that GitHub refused for good. The pass is made once more with these, to say so on the issues. */
  refusals: Map<Ref, string>;
  /** The same goes for what was filed. */
  filed: Map<Ref, Filed>;
  trunkOf(configured: Configured): Promise<ObservedIssue['trunk']>;
  aliases(): Promise<Aliases>;
}

export function startPass(context: Context, about: Pick<Pass, 'repo' | 'installation' | 'lease' | 'pointers'>): Pass {
  const github = context.app.client(about.installation.id);
  const trunks = new Map<RepoName, ReturnType<Pass['trunkOf']>>();
  let aliases: ReturnType<Pass['aliases']> | undefined;
  return {
    ...context,
    ...about,
    log: context.log.child({ repo: about.repo }),
    github,
    reader: new IssueCache(github, context.inbox),
    described: new Map(),
    refusals: new Map(),
    filed: new Map(),
    async trunkOf({ repository: { name, defaultBranch }, settings: { base } }) {
      if (!base) return defaultBranch;
      if (!trunks.has(name)) trunks.set(name, readBranch(github, name, base));
      return trunks.get(name);
    },
    aliases: () => (aliases ??= readInstalledRepositories(github, context.policy.ceiling).then(aliasesOf)),
  };
}

/** The same pass, without the issues that it has read so far. */
export function rereading(pass: Pass): Pass {
  return { ...pass, reader: new IssueCache(pass.github, pass.inbox), described: new Map() };
}
