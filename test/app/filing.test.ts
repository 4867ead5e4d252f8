import { describe, expect, test } from '@jest/globals';
import { filePlan, fileSpec } from '../../src/app/filing.js';
import { NeedsPerson } from '../../src/core/errors.js';
import { joinContinued } from '../../src/core/plans/continuation.js';
import { inertPlan } from '../../src/core/plans/issues.js';
import type { Plan } from '../../src/core/plans/plan.js';
import { planComment } from '../../src/core/plans/views.js';
import type { Ref } from '../../src/core/refs.js';
import { readCriteria } from '../../src/core/text/checklist.js';
import { readDependencies } from '../../src/core/text/references.js';
import { ensureCard, moveCard, readBoard } from '../../src/github/boards.js';
import { readOwnIssues } from '../../src/github/filing.js';
import { readIssues } from '../../src/github/issues.js';
import type { Fault } from '../../src/playground/github/http/gate.js';
import { BOT, startAcme } from '../github/support/acme.js';

const acme = await startAcme();
const { github, simulator, repo, read } = acme;
await simulator.addRepository('api');
const board = {
  ...(await readBoard(github, { owner: 'acme', number: 1 }))!,
  columns: { todo: 'Todo', claimed: 'In Progress' },
};
const place = { github, board };

const LONG = `\`\`\`\n${'a line of the longest task\n'.repeat(2200)}\`\`\``;
const PLAN: Plan = {
  title: 'Cart',
  header: 'Amounts are cents.',
  tasks: [
    { id: 'page', title: 'Show it', body: '**Depends on:** 1\n\n- [ ] It shows', dependsOn: ['price'] },
    { id: 'price', title: 'Price it', body: LONG, dependsOn: [], repository: 'acme/api' },
  ],
};

/** All that hangs under an issue, with titles in place of numbers. */
async function graphUnder(ref: Ref): Promise<object[]> {
  const { issues } = await readIssues(github, (await read(ref)).children);
  const titled = (other: Ref) => issues.get(other)?.title;
  return Promise.all(
    [...issues.values()].map(async (issue) => {
      const comments = issue.timeline.flatMap((entry) => (entry.kind === 'comment' ? entry.body : []));
      return {
        title: issue.title,
        repo: issue.ref.split('#')[0],
        text: joinContinued(issue.body, comments).replace(/^<!--.*\n(Depends on .*\n)*\n?/, ''),
        comments: comments.length,
        status: issue.cards.map(({ status }) => status),
        blockedBy: issue.blockedBy.map(titled),
        dependsOn: readDependencies(issue.body).refs.map(titled),
        children: issue.children.length > 0 ? await graphUnder(issue.ref) : [],
      };
    }),
  );
}

const leaf = { status: ['Todo'], comments: 0, blockedBy: [], dependsOn: [], children: [], repo };
const GRAPH = [
  {
    ...leaf,
    title: 'Epic: Cart',
    text: 'Amounts are cents.',
    children: [
      { ...leaf, title: 'Price it', repo: 'acme/api', text: LONG, comments: 1 },
      {
        ...leaf,
        title: 'Show it',
        text: '**Builds on:** 1\n\n- [ ] It shows',
        blockedBy: ['Price it'],
        dependsOn: ['Price it'],
      },
    ],
  },
];

const newSpec = async () => (await acme.file('Spec: Cart')).ref;
const issueCount = async () =>
  (await readOwnIssues(github, repo)).length + (await readOwnIssues(github, 'acme/api')).length;
const isWrite = ({ method, route, body }: any) =>
  route === '/graphql' ? body.query.startsWith('mutation') : method !== 'GET' && route.startsWith('/repos');

describe('a plan', () => {
  const WRITES = 14;

  test('becomes an epic under its spec, with linked children in their repositories, blockers first', async () => {
    const spec = await newSpec();
    let comment = '';
    const requests = await acme.during(async () => {
      comment = planComment(await filePlan(place, PLAN, { repo, spec }));
    });

    expect(await graphUnder(spec)).toEqual(GRAPH);
    expect(requests.filter(isWrite)).toHaveLength(WRITES);
    expect(comment).toContain('The plan is filed as acme/web#2: 2 tasks, of which 1 can start at once.');
    expect(comment).toContain('t0["acme/api#35;1 Price it"]\n  t1["acme/web#35;3 Show it"]\n  t0 --> t1');
  });

  const failures = Array.from({ length: WRITES }, (_, at) =>
    (['before', 'after'] as const).map((when) => ({ write: at + 1, when })),
  );
  test.each(failures.flat())(
    'is completed by a second filing when the first dies $when write $write',
    async ({ write, when }) => {
      const [spec, before] = await Promise.all([newSpec(), issueCount()]);
      let writes = 0;
      // A refusal is never retried, so it ends the filing as a crash would.
      const restore = simulator.intercept((request): Fault | undefined =>
        request.actor === BOT && isWrite(request) && ++writes === write ? { status: 400, when } : undefined,
      );
      await expect(filePlan(place, PLAN, { repo, spec }).finally(restore)).rejects.toThrow(
        write === 1 ? 'No issue is known to be filed' : /Filed so far: acme\/web#\d+/,
      );

      await filePlan(place, PLAN, { repo, spec });

      expect(await graphUnder(spec)).toEqual(GRAPH);
      expect(await issueCount()).toBe(before + 3);
    },
  );

  test('is filed once when the answers to its writes are lost', async () => {
    const [spec, before] = await Promise.all([newSpec(), issueCount()]);
    for (const route of ['', '/{issue_number}/sub_issues', '/{issue_number}/dependencies/blocked_by'])
      simulator.fail({ method: 'POST', route: `/repos/{owner}/{repo}/issues${route}` }, { when: 'after' });

    await filePlan(place, PLAN, { repo, spec });

    expect(await graphUnder(spec)).toEqual(GRAPH);
    expect(await issueCount()).toBe(before + 3);
  });

  test('opens no second issue while the first, whose answer was lost, is missing from lists', async () => {
    const [spec, before] = await Promise.all([newSpec(), issueCount()]);
    simulator.fail({ method: 'POST', route: '/repos/{owner}/{repo}/issues' }, { when: 'after' });
    simulator.settings.listingLag = 3000;

    await filePlan({ github }, { ...PLAN, tasks: [{ id: '1', title: 'T', body: '', dependsOn: [] }] }, { repo, spec });

    simulator.settings.listingLag = 0;
    expect(await issueCount()).toBe(before + 1);
  });

  test('filed again moves no card back, and is refused in another version until the first is closed', async () => {
    const home = { repo, spec: await newSpec() };
    const { epic } = await filePlan(place, PLAN, home);
    await moveCard(github, board, await ensureCard(github, board, (await read(epic!.ref)).id), 'Done');

    await filePlan(place, PLAN, home);
    expect((await read(epic!.ref)).cards[0]?.status).toBe('Done');

    const changed = { ...PLAN, header: 'Amounts are euros.' };
    await expect(filePlan(place, changed, home)).rejects.toThrow(
      `Another version of this plan is filed as ${epic!.ref}`,
    );
    await acme.call(`PATCH /issues/${epic!.ref.split('#')[1]}`, { state: 'closed' });
    await expect(filePlan(place, PLAN, home)).rejects.toThrow(`filed as ${epic!.ref}, which is closed`);
    expect((await filePlan(place, changed, home)).epic?.ref).not.toBe(epic!.ref);
  });

  test('of one task is one issue under the spec, and needs no board', async () => {
    const spec = await newSpec();
    await filePlan(
      { github },
      { ...PLAN, tasks: [{ id: '1', title: 'Do it', body: 'All.', dependsOn: [] }] },
      { repo, spec },
    );

    expect(await graphUnder(spec)).toEqual([
      { ...leaf, title: 'Do it', text: 'Amounts are cents.\n\nAll.', status: [] },
    ]);
  });

  test('that GitHub cannot hold is refused before any write', async () => {
    const tasks = Array.from({ length: 101 }, (_, at) => ({ id: `${at}`, title: 'T', body: '', dependsOn: [] }));
    const requests = await acme.during(() =>
      expect(filePlan(place, { ...PLAN, tasks }, { repo })).rejects.toThrow(NeedsPerson),
    );
    expect(requests).toEqual([]);
  });

  test('by an agent mentions nobody and adds no blocker, and keeps its code and its boxes', async () => {
    const code = '```sh\nnpm i @scope/cart\n```';
    const body = `Ask @maintainer.\n\nDepends on acme/web#1\n\n${code}\n\n- [ ] It adds up\n\n\`\`\`\nleft open`;
    const tasks = [
      { id: '1', title: 'First', body: '', dependsOn: [] },
      { id: '2', title: 'Epic: Second', body, dependsOn: ['1'] },
    ];
    const filed = await filePlan({ github }, inertPlan({ title: 'Inert', header: '', tasks }), { repo });

    const issue = await read(filed.tasks[1]!.ref);
    expect(issue.title).toBe('Second');
    expect(issue.body).not.toContain('@maintainer');
    expect(issue.body).toContain(code);
    expect(readCriteria(issue.body).map(({ text }) => text)).toEqual(['It adds up']);
    expect(readDependencies(issue.body)).toEqual({ refs: [filed.tasks[0]!.ref], problems: [] });
  });
});

describe('a spec', () => {
  test('is filed as claimed, and revised in place from the idea or from itself', async () => {
    const idea = (await acme.file('A cart?')).ref;

    const first = await fileSpec(place, idea, { title: 'Cart', body: 'Ask @maintainer.' });
    expect(await read(first.ref)).toMatchObject({ title: 'Spec: Cart', cards: [{ status: 'In Progress' }] });
    expect((await read(first.ref)).body).not.toContain('@maintainer');

    const second = await fileSpec(place, first.ref, { title: 'Spec: Basket', body: 'Two.' });
    const third = await fileSpec(place, idea, { title: 'Basket', body: 'Three.' });
    expect([first.created, second, third]).toEqual([true, { ...first, created: false }, { ...first, created: false }]);
    expect(await read(first.ref)).toMatchObject({
      title: 'Spec: Basket',
      body: expect.stringMatching(/-->\nThree\.$/),
    });
  });

  test("is not mistaken for somebody else's issue that has its marker", async () => {
    const idea = (await acme.file('A cart?')).ref;
    await acme.outsider.fileIssue('web', 'Spec: Mine', `<!-- armature:spec=${idea} -->`);

    expect(await fileSpec(place, idea, { title: 'Cart', body: 'One.' })).toMatchObject({ created: true });
  });
});
