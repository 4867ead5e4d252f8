// A person may press merge at any moment, so these look at each pull request before every request that Armature makes.
import { afterEach, expect, test } from '@jest/globals';
import { script, useStage, writes } from '../support/stage.js';

const stage = useStage();
const stopWatching: (() => void)[] = [];
afterEach(() => {
  for (const stop of stopWatching.splice(0)) stop();
  stage.github.settings.allowDrafts = true;
});

const KEEP_BOTH_SIDES = "sed -i -e '/^|||||||/,/^=======/d' -e '/^[<=>]\\{7\\}/d' list.txt";

/** Two items that add to one list, so that one is stacked on the other. */
async function collided() {
  const repo = await stage.repository(undefined, { 'list.txt': 'home\n' });
  const epic = await repo.issue('Epic: two entries', '');
  const add = async (name: string) => {
    const body = script({ implement: `touch ${name}.txt; echo ${name} >> list.txt`, resolve: KEEP_BOTH_SIDES });
    return { name, issue: await repo.issue(name, body, { parent: epic }) };
  };
  const [a, b] = [await add('a'), await add('b')];
  await epic.say('/armature epic');
  await epic.reaches('review');
  const [lower, upper] = (await a.issue.pull()).base.ref === 'main' ? [a, b] : [b, a];
  return { repo, lower: await lower.issue.pull(), upper: upper.issue, name: upper.name };
}

/** Collects where the item's pull request points, and what it shows, whenever it is not a draft. */
function watch(issue) {
  const mergeable = new Set<string>();
  const stop = stage.github.intercept(async ({ actor }) => {
    if (actor === 'maintainer') return undefined;
    const { draft, base, files } = await issue.pull();
    if (!draft) mergeable.add(`${base.ref}: ${files.join(' ')}`);
    return undefined;
  });
  stopWatching.push(stop);
  return mergeable;
}

test.each([
  ['with drafts', true],
  ['without drafts', false],
])('%s, rejected work is neither offered for merging nor put back by a resolver', async (_, allowDrafts) => {
  stage.github.settings.allowDrafts = allowDrafts;
  const { repo, lower, upper, name } = await collided();
  const mergeable = watch(upper);
  await lower.setState('closed');
  const pull = await upper.pullBecomes({ base: 'main', draft: false, files: [`${name}.txt`, 'list.txt'] });
  await upper.reaches('review');
  await stage.quiet();

  expect([...mergeable].filter((each) => each.startsWith('main'))).toEqual([`main: ${name}.txt list.txt`]);
  const git = await repo.clone(pull.head.ref);
  expect(await git('show', 'HEAD:list.txt')).toBe(`home\n${name}`);
  expect(await git('rev-list', '--count', 'origin/main..HEAD')).toBe('1');
});

async function stackOfTwo() {
  const repo = await stage.repository();
  const a = await repo.issue('A', writes('a'));
  const b = await repo.issue('B', writes('b'), { blockedBy: [a] });
  await Promise.all([a.label(), b.label()]);
  await b.reaches('review');
  await stage.quiet();
  return { lower: await a.pull(), b };
}

test('after a merge commit, the next is marked ready only once it is on the default branch', async () => {
  const { lower, b } = await stackOfTwo();
  const mergeable = watch(b);
  await lower.merge('merge');
  await b.pullBecomes({ base: 'main', draft: false });
  await stage.quiet();

  expect([...mergeable]).toEqual(['main: b.txt']);
});

test('one that a person marked ready, and that GitHub will not make a draft again, is pushed first', async () => {
  const { lower, b } = await stackOfTwo();
  stopWatching.push(stage.github.fail({ operation: 'ConvertToDraft' }, { status: 403, times: 100 }));
  await stage.maintainer.api.graphql(
    'mutation($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }',
    { id: (await b.pull()).node_id },
  );
  const mergeable = watch(b);
  await lower.merge('squash');
  await b.pullBecomes({ base: 'main', draft: false, files: ['b.txt'] });
  await stage.quiet();

  expect([...mergeable].filter((each) => each.startsWith('main'))).toEqual(['main: b.txt']);
});
