// The other repositories that a spec or a plan may reach into.
import { isWriter, type Subject } from '../../../core/reconcile/state.js';
import { splitRepo } from '../../../core/refs.js';
import type { RepositoryAtCommit } from '../../../core/run.js';
import { type Configured, readInstalledRepositories } from '../../repositories.js';
import type { Pass } from '../pass.js';

/** Each costs a clone. Up to this many are all offered; of more, only those that the text names. */
const FEW = 4;
const MOST = 10;

export async function neighboursOf(
  { github, access, policy }: Pass,
  item: Subject,
  text: string,
): Promise<RepositoryAtCommit[]> {
  const login = item.desired.approval?.by ?? '';
  // What is read in one ends up in issues of the others, so private and public ones never meet.
  const others = (await readInstalledRepositories(github, policy.ceiling)).filter(
    ({ repository }) => repository.name !== item.repository.name && repository.private === item.repository.private,
  );
  const words = new Set(text.toLowerCase().match(/[\w-]+(?:\.[\w-]+)*/g));
  const isNamed = ({ repository, settings }: Configured): boolean =>
    [splitRepo(repository.name).repo, settings.alias].some((name) => name && words.has(name.toLowerCase()));
  const candidates = others.filter((other) => others.length <= FEW || isNamed(other)).slice(0, MOST);
  const questions = candidates.map(({ repository }) => ({ repo: repository.name, login }));
  const writers = { access: await access.ask(github, questions) };
  return candidates.flatMap(({ repository: { name, cloneUrl, defaultBranch } }) =>
    defaultBranch && isWriter(writers, name, login) ? [{ name, cloneUrl, commit: defaultBranch.tip }] : [],
  );
}
