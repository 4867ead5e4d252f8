import { expect, test } from '@jest/globals';
import { LostRace, NeedsPerson } from '../../src/core/errors.js';
import type { Board, Card } from '../../src/core/facts.js';
import { ensureCard, moveCard, readBoard } from '../../src/github/boards.js';
import { cardsInColumn } from '../../src/github/columns.js';
import { ARMATURE, MAINTAINER, startAcme } from './support/acme.js';

const { simulator, github, maintainer, call, file, read, push, during } = await startAcme();
const board = (await readBoard(github, { owner: 'ACME', number: 1 }))!;

async function mutate(name: string, input: string, on = board) {
  const query = `mutation { it: ${name}(input: { projectId: "${on.id}", ${input} }) { clientMutationId } }`;
  await maintainer.api.graphql(query);
}
function drag(card: Pick<Card, 'id'>, to: string, on = board) {
  const { id, options } = on.statusField!;
  const value = `{ singleSelectOptionId: "${options.find(({ name }) => name === to)!.id}" }`;
  return mutate('updateProjectV2ItemFieldValue', `itemId: "${card.id}", fieldId: "${id}", value: ${value}`, on);
}
async function cardIn(status: string, on: Board = board, repository = 'web') {
  const issue = await file('Cart', { on: repository });
  const card = await ensureCard(github, on, issue.nodeId);
  await drag(card, status, on);
  return { issue, card: { ...card, status } };
}
const statusOf = async ({ ref }: Awaited<ReturnType<typeof file>>) => (await read(ref)).cards[0]?.status;

test('a board is read with its statuses; one that is missing or closed is not there', async () => {
  expect(board).toMatchObject({ owner: 'acme', number: 1, title: 'Roadmap' });
  expect(board.statusField!.options.map(({ name }) => name)).toContain('Agent Ready');

  const closed = simulator.addProject({ title: 'Old', closed: true });
  expect(await readBoard(github, { owner: 'acme', number: closed })).toBeUndefined();
  expect(await readBoard(github, { owner: 'acme', number: 99 })).toBeUndefined();
  expect(await readBoard(github, { owner: 'nobody', number: 1 })).toBeUndefined();
});

test('an issue keeps the card that it has, and an archived one is brought back', async () => {
  const { issue, card } = await cardIn('Todo');
  await mutate('archiveProjectV2Item', `itemId: "${card.id}"`);
  expect((await read(issue.ref)).cards).toEqual([]);

  expect(await ensureCard(github, board, issue.nodeId)).toEqual(card);
  expect((await read(issue.ref)).cards).toEqual([card]);
});

test.each(['before', 'after'] as const)('a card moves once, despite a 502 %s the write', async (when) => {
  const { issue, card } = await cardIn('Todo');
  simulator.fail({ operation: 'SetStatus' }, { when });
  await moveCard(github, board, card, 'In Progress');

  expect((await read(issue.ref)).timeline).toMatchObject([
    { kind: 'moved', boardId: board.id, to: 'Todo', by: MAINTAINER, automated: false },
    { kind: 'moved', from: 'Todo', to: 'In Progress', by: ARMATURE },
  ]);
});

test('a card that is there already is not written to', async () => {
  const { card } = await cardIn('Todo');
  await drag(card, 'In Progress');
  expect(await during(() => moveCard(github, board, card, 'In Progress'))).toMatchObject([{ wrote: false }]);
});

test.each([
  [{}, ['Card', 'SetStatus', 'Card']],
  [{ justRead: true }, ['SetStatus', 'Card']],
  [{ confirm: false }, ['Card', 'SetStatus']],
])('a move with %j takes %j', async (care, operations) => {
  const { card } = await cardIn('Todo');
  const requests = await during(() => moveCard(github, board, card, 'In Progress', care));
  expect(requests.map(({ operation }) => operation)).toEqual(operations);
});

test('a card that someone moved first stays where they put it', async () => {
  const { issue, card } = await cardIn('Todo');
  await drag(card, 'Done');

  await expect(moveCard(github, board, card, 'In Progress')).rejects.toThrow(LostRace);
  expect(await statusOf(issue)).toBe('Done');
});

test.each<[string, number, (card: Card) => Promise<void>]>([
  ['removed just before', 2, (card) => mutate('deleteProjectV2Item', `itemId: "${card.id}"`)],
  ['moved just after', 3, (card) => drag(card, 'Done')],
])('a card that is %s the write is a lost race', async (_, step, interfere) => {
  const { card } = await cardIn('Todo');
  let steps = 0;
  const stop = simulator.intercept(async ({ operation }) => {
    if (operation && ++steps === step) await interfere(card);
    return undefined;
  });

  await expect(moveCard(github, board, card, 'In Progress')).rejects.toThrow(LostRace);
  stop();
});

test('a status that the board lacks needs a person', async () => {
  await expect(moveCard(github, board, (await cardIn('Todo')).card, 'Doing')).rejects.toThrow(NeedsPerson);
});

test('a column is read to its end, without closed issues, pull requests or what the App cannot see', async () => {
  const refs = [];
  for (let count = 0; count < 101; count++) refs.push((await cardIn('Agent Ready')).issue.ref);
  await call(`PATCH /issues/${(await cardIn('Agent Ready')).issue.number}`, { state: 'closed' });
  await push('topic');
  const pull = await call('POST /pulls', { title: 'Topic', head: 'topic', base: 'main' });
  await drag(await ensureCard(github, board, pull.node_id), 'Agent Ready');
  await simulator.addRepository('secret', { private: true });
  await cardIn('Agent Ready', board, 'secret');
  simulator.setInstalled('secret', false);

  expect(await cardsInColumn(github, board, 'Agent Ready')).toMatchObject(refs.map((ref) => ({ ref })));
});

test("a long column is read from both ends, and comes in the board's order", async () => {
  const titles = Array.from({ length: 350 }, (_, at) => `Card ${at}`);
  simulator.seedCards(titles.map((title) => ({ title, repository: 'web', status: 'In Review' })));
  expect((await cardsInColumn(github, board, 'In Review')).map(({ title }) => title)).toEqual(titles);
});

test.each(['🤖 Ready, set', 'Go" status:"Todo', 'C:\\'])('the column %s is only a name', async (name) => {
  const number = simulator.addProject({ title: 'Odd', statuses: ['Todo', name] });
  const odd = (await readBoard(github, { owner: 'acme', number }))!;
  await cardIn('Todo', odd);
  const { issue } = await cardIn(name, odd);

  expect(await cardsInColumn(github, odd, name)).toMatchObject([{ ref: issue.ref }]);
});
