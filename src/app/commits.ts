import { NeedsPerson } from '../core/errors.js';
import type { RepoName } from '../core/refs.js';
import type { RepositoryAtCommit } from '../core/run.js';
import type { Mirror, Mirrors } from '../git/mirror.js';
import type { GitHubApp } from '../github/app.js';
import type { Bundles } from '../store/bundles.js';

type Remote = Omit<RepositoryAtCommit, 'commit'>;
type GitTokens = (repo: RepoName, rejected?: string) => Promise<string>;

export function gitTokensOf(app: GitHubApp): GitTokens {
  return async (repo, rejected) => {
    const installation = await app.installationFor(repo);
    if (!installation) throw new NeedsPerson(`The App is not installed on ${repo}.`);
    return app.client(installation.id).gitToken(rejected);
  };
}

/** Gets any commit into this worker's mirror, whether it is on GitHub or was made on another worker. */
export class Commits {
  constructor(
    private readonly mirrors: Mirrors,
    private readonly bundles: Bundles,
    private readonly gitToken: GitTokens,
  ) {}

  async mirrorWith({ name, cloneUrl }: Remote, commits: readonly string[]): Promise<Mirror> {
    const mirror = await this.mirrors.open({ name, cloneUrl, token: (rejected) => this.gitToken(name, rejected) });
    for (const commit of new Set(commits)) {
      if (await mirror.has(commit)) continue;
      const bundle = await this.bundles.read(commit);
      await mirror.fetchCommits([bundle?.prerequisite ?? commit]);
      if (bundle) await mirror.importBundle(bundle.bytes, commit);
    }
    return mirror;
  }

  /** Stores `commit` for other workers. `repository.commit` must be on GitHub, as the tip of the default branch is. */
  async save(repository: RepositoryAtCommit, commit: string): Promise<void> {
    const mirror = await this.mirrorWith(repository, [repository.commit]);
    const bytes = await mirror.bundle(commit, [repository.commit]);
    if (bytes) await this.bundles.save(commit, { bytes, prerequisite: repository.commit });
  }
}
