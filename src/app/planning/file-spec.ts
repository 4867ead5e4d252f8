import { specIssue, specMarker, specMarkerIn } from '../../core/plans/issues.js';
import type { SpecDraft } from '../../core/plans/plan.js';
import { type Ref, repoOf } from '../../core/refs.js';
import { retitle } from '../../github/filing.js';
import { editBody } from '../../github/issues.js';
import { Filing, type FilingTarget } from './filing.js';

/** Files an agent's draft as the spec of the idea `from`, or revises that spec. `from` may be the spec itself. */
export function fileSpec(
  place: FilingTarget,
  from: Ref,
  draft: SpecDraft,
): Promise<{ ref: Ref; url: string; created: boolean }> {
  const filing = new Filing(place);
  const repo = repoOf(from);
  return filing.run(async () => {
    const itself = (await filing.ownIssues(repo)).find(({ ref }) => ref === from);
    const wanted = specIssue(specMarkerIn(itself?.body ?? '') ?? specMarker(from), draft);
    const issue = await filing.issue(repo, wanted);
    const { ref, url, created } = issue;
    await filing.step(`revising ${ref}`, async (github) => {
      if (issue.body !== wanted.body) await editBody(github, ref, () => wanted.body);
      if (issue.title !== wanted.title) await retitle(github, ref, wanted.title);
    });
    await filing.card(issue, 'claimed');
    return { ref, url, created };
  });
}
