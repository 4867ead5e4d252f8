// Decides which submodules a sandbox gets. A writer of one repository must not read another by naming it as one.
import { messageOf } from '../../core/errors.js';
import type { RepositoryAtCommit } from '../../core/run.js';
import type { Git } from '../../git/git.js';
import { type Source, type Submodule, submodulesOf } from '../../git/submodules.js';
import type { WorkDeps } from './run.js';

const MAX_DEPTH = 4;
/** Any other failure may be temporary, so it is thrown instead of leaving the submodule empty. */
export const UNREADABLE =
  /couldn't find remote ref|invalid refspec|could not read Username|not found|not our ref|unadvertised object|does not have/;

export interface FetchedSubmodules {
  /** A submodule comes before those nested in it. `directory` is a bare repository on this worker. */
  filled: { path: string; commit: string; name: string; directory: string }[];
  /** Why the others stay empty, each as a sentence. */
  gaps: string[];
}

export function mayReadPrivate({ submodules }: WorkDeps, parent: Source, other: Source): boolean {
  return submodules.allowed.includes(`${parent.name}=${other.name}`.toLowerCase());
}

/** URLs come from the default branch, so an agent cannot ask for another repository. */
export async function fetchSubmodules(
  deps: WorkDeps,
  root: RepositoryAtCommit,
  git: Git,
  commit: string,
): Promise<FetchedSubmodules> {
  const fetched: FetchedSubmodules = { filled: [], gaps: [] };

  async function fetch(source: Source, id: string): Promise<Git> {
    if (mayReadPrivate(deps, root, source)) return (await deps.commits.mirrorWith(source, [id])).git;
    return deps.submodules.publicMirrors.with(source, id);
  }

  async function add(submodules: Submodule[], under: string[]): Promise<void> {
    for (const { source, commit: id, ...link } of submodules) {
      const path = [...under, link.path].join('/');
      const gap = (why: string): void => void fetched.gaps.push(`The submodule ${path} is empty: ${why}.`);
      if (!source) {
        gap("the default branch's .gitmodules gives it no URL on this GitHub");
        continue;
      }
      const mirror = await fetch(source, id).catch((error: unknown) => {
        if (!UNREADABLE.test(messageOf(error))) throw error;
        const pair = `${root.name}=${source.name}`;
        gap(`${source.name} lacks its commit, or is private and ARMATURE_PRIVATE_SUBMODULES does not list ${pair}`);
      });
      if (!mirror) continue;
      fetched.filled.push({ path, commit: id, name: `submodules/${source.name}`, directory: mirror.directory });
      if (under.length + 1 < MAX_DEPTH) await add(await submodulesOf(mirror, source, id, id), [...under, link.path]);
    }
  }

  await add(await submodulesOf(git, root, commit, root.commit), []);
  return fetched;
}
