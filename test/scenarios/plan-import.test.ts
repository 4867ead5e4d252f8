import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { Issue, script, useStage, writes } from '../support/stage.js';

const stage = useStage();

const filler = 'A long line of explanation.\n\n'.repeat(3000);
const PLAN = `# Greeting Implementation Plan

**Goal:** Greet.

### Task 1: Say hello

${writes('hello')}

### Task 2: Say goodbye

${filler}
${script({ implement: 'test -e hello.txt; touch goodbye.txt' })}
`;

test('a plan file becomes an epic that runs only when it is ordered, and a long task reaches its agent whole', async () => {
  const repo = await stage.repository(undefined, { 'docs/plan.md': PLAN });
  const idea = await repo.issue('Greet people', 'See the plan.');
  await idea.say('/armature plan docs/no-such-plan.md');
  await idea.reaches('stopped');
  expect(await idea.notices()).toEqual([expect.stringContaining('There is no file `docs/no-such-plan.md`')]);

  await idea.say('/armature plan docs/plan.md');
  await idea.reaches('done');
  expect((await idea.notices())[1]).toMatch(/@maintainer.*```mermaid/s);
  await stage.quiet();
  const filed = await stage.maintainer.api.paginate('GET /repos/{owner}/{repo}/issues', {
    ...repo.at,
    direction: 'asc',
  });
  const [, epic, hello, goodbye] = filed.map(
    ({ id, node_id, number }) =>
      new Issue(repo, {
        ref: `acme/${repo.name}#${number}`,
        id: Number(id),
        nodeId: node_id,
        at: { ...repo.at, issue_number: number },
      }),
  );
  expect([filed.length, await hello!.state(), await idea.column()]).toEqual([4, undefined, undefined]);

  await epic!.say('/armature epic');
  await epic!.reaches('review');
  expect(await goodbye!.pull()).toMatchObject({
    files: ['goodbye.txt'],
    base: { ref: (await hello!.pull()).head.ref },
  });
});

test('/armature plan on an issue that is no spec says what to do instead', async () => {
  const idea = await (await stage.repository()).issue('Just an idea', '');
  await idea.say('/armature plan');
  await eventually(async () =>
    expect(await idea.heard()).toEqual([expect.stringContaining('`/armature spec` writes one')]),
  );
});

test("a writer's edit to a spec while its designer runs is read, not overwritten", async () => {
  const designer = stage.probe();
  const design = (text: string) =>
    `${text}\n\n\`\`\`sh design\n${designer.hold}; grep -h 'Version' "$HOME"/workstream/brief.md\n\`\`\``;
  const spec = await (await stage.repository()).issue('Spec: edited', design('Version one.'));
  await spec.say('/armature spec');
  await designer.reached();
  await spec.edit({ body: design('Version two.') });
  designer.release();
  await spec.reaches('done');
  expect([designer.runs(), (await spec.read()).body]).toEqual([2, expect.stringContaining('Version two.')]);
});
