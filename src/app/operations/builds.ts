// The doctor's account of how repositories would be set up and verified.

import { NeedsPerson } from '../../core/errors.js';
import { BUILD, buildFindings } from '../../core/operations/build-findings.js';
import { type Diagnostic, failure, ok } from '../../core/operations/findings.js';
import { codeSpan } from '../../core/text/inert.js';
import { inferRecipe } from '../../core/toolchains/infer.js';
import { readBranch } from '../../github/branches.js';
import type { GitHub } from '../../github/client.js';
import { readFilesAt } from '../../github/files.js';
import type { Configured } from '../repositories.js';
import { checked } from './checked.js';
import type { OperationContext } from './context.js';
import { resolveRepository } from './references.js';

/** Each costs a request for every file that inference reads. */
const MAX_UNASKED = 3;
const ASK_FOR_ONE = '`armature doctor --repo <owner/repo>` shows how a repository would be set up and verified.';

/** Shows the repository that the question was asked in, or else all of them if they are few. */
export async function diagnoseBuilds({ github, home }: OperationContext, known: Configured[]): Promise<Diagnostic[]> {
  const here = known.filter(({ repository }) => repository.name.toLowerCase() === home?.toLowerCase());
  const shown = here.length > 0 ? here : known;
  if (shown.length > MAX_UNASKED) return [ok(BUILD, ASK_FOR_ONE)];
  // Broken settings have their own finding.
  const usable = shown.filter(({ problem }) => !problem);
  return (await Promise.all(usable.map((each) => diagnoseBuild(github, each)))).flat();
}

/** Each installation sees only its own private repositories, so all of `contexts` are asked. */
export async function diagnoseBuildOf(contexts: OperationContext[], typed: string): Promise<Diagnostic[]> {
  const { github, found } = await Promise.any(
    contexts.map(async (context) => ({ github: context.github, found: await resolveRepository(context, typed) })),
  ).catch(({ errors: [first] }: AggregateError) => {
    throw first ?? new NeedsPerson('The App is not installed anywhere.');
  });
  const { repository, problem } = found;
  return problem ? [failure(BUILD, `${repository.name}: ${problem}`, undefined)] : diagnoseBuild(github, found);
}

async function diagnoseBuild(github: GitHub, { repository, settings }: Configured): Promise<Diagnostic[]> {
  const { name: repo, defaultBranch } = repository;
  const findings = await checked(BUILD, async () => {
    const trunk = settings.base ? await readBranch(github, repo, settings.base) : defaultBranch;
    if (!defaultBranch) return [ok(BUILD, `${repo} has no files yet.`)];
    if (!trunk)
      return [
        failure(BUILD, `${repo} has no branch ${codeSpan(settings.base ?? '')}.`, 'Mend `base` in `.armature.json`.'),
      ];
    const files = await readFilesAt(github, repo, trunk.tip);
    return buildFindings(repository, settings, await inferRecipe(settings, files, trunk.name));
  });
  return findings.map((finding) => ({ ...finding, private: repository.private }));
}
