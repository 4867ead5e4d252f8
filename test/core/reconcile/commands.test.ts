// Who is obeyed, and how often: from an issue's timeline to what is done about it.
import { expect, jest, test } from '@jest/globals';
import { MAX_COMMANDS_A_MINUTE } from '../../../src/core/reconcile/commands/flood.js';
import { pendingCommands } from '../../../src/core/reconcile/commands/read.js';
import { advance } from '../../../src/core/reconcile/decide.js';
import { commandAuthorsOf } from '../../../src/core/reconcile/scope.js';
import { BLANK_RECORD } from '../../../src/core/record/record.js';
import { fromRecord } from '../../../src/core/record/states.js';
import { DEFAULT_CEILING, parseSettings } from '../../../src/core/settings/parse.js';

const ref = 'acme/api#1';
const trunk = { name: 'main', tip: 'a'.repeat(40) };
const timeOf = (second) => new Date(Date.UTC(2027, 0, 1, 0, 0, second)).toISOString();
const RUNNING = { state: 'working', run: { id: 'run', kind: 'build', held: false, capsUsd: 20 } };

/** An issue on which `ada` and `bob` can give orders. Each `pass` posts its replies and keeps its record. */
function conversation(record = {}, spentUsd = 0) {
  const timeline = [];
  const writes = [];
  let current = fromRecord({ ...BLANK_RECORD, ...record });
  const say = (second, body, login = 'ada', kind = 'person') => {
    const databaseId = timeline.length;
    timeline.push({ kind: 'comment', id: `c${databaseId}`, databaseId, at: timeOf(second), by: { login, kind }, body });
  };
  const pass = (watched = (order) => order) => {
    const links = { children: [], hiddenChildren: 0, blockedBy: [], edits: [], labels: [], cards: [] };
    const subject = {
      ...{ ref, current, trunk, installed: true, spentUsd, runStatus: { runId: 'run', phase: 'active' } },
      ...{ dependsOn: [], dependencyProblems: [], pullRequests: [], failedChecks: [] },
      issue: { ref, title: 'A', body: '', open: true, author: { login: 'ada', kind: 'person' }, timeline, ...links },
      repository: { name: 'acme/api', defaultBranch: trunk },
      settings: parseSettings(undefined, DEFAULT_CEILING),
    };
    const observed = { ...subject, commands: pendingCommands(subject, timeOf(0)).map(watched) };
    const asked = commandAuthorsOf(observed).filter(({ login }) => login !== 'stranger');
    const item = advance({
      repo: 'acme/api',
      policy: { ceiling: DEFAULT_CEILING },
      issues: new Map([[ref, observed]]),
      access: new Map([{ login: 'ada' }, ...asked].map(({ login }) => [`acme/api ${login}`, true])),
    }).issues.get(ref);
    writes.push(...item.actions);
    for (const { body } of item.actions.filter(({ kind }) => kind === 'comment')) say(0, body, 'armature', 'armature');
    if (item.desired.state !== 'idle') current = item.desired;
    return item.desired;
  };
  const replies = (saying) => writes.filter(({ body }) => body?.includes(saying)).length;
  return { say, pass, writes, replies };
}

test.each([
  ['with no record, seen as they come', {}, 1],
  ['with no record, seen at once', {}, 150],
  ['that is being worked, seen as they come', RUNNING, 1],
  ['that is being worked, seen at once', RUNNING, 150],
])('a steady flood of commands on an issue %s, gets 20 replies and one notice', (_when, record, batch) => {
  const { say, pass, writes, replies } = conversation(record);
  for (let count = 1; count <= 150; count++) {
    say(count * 2, '/armature help');
    if (count % batch === 0) pass();
  }
  pass();
  expect([replies('Shows this table'), replies('over 20 commands'), writes.length]).toEqual([20, 1, 41]);
});

test('one comment full of commands gets one notice and nothing else', () => {
  const { say, pass, writes, replies } = conversation();
  say(1, '/armature work\n/armature help\n'.repeat(200));
  expect(pass().state).toBe('idle');
  expect([replies('over 20 commands'), writes.length]).toEqual([1, 1]);
});

test('a stop in a flood is obeyed, and what follows it is not', () => {
  const { say, pass } = conversation(RUNNING);
  for (let count = 0; count < MAX_COMMANDS_A_MINUTE; count++) say(1, '/armature status');
  say(2, '/armature budget 90\n/armature stop');
  say(3, '/armature retry');
  const record = pass();
  expect([record.state, record.run, record.budgetUsd]).toEqual(['stopped', undefined, undefined]);
});

test("a flood holds up no other writer, nor its own a minute later, and a stranger's gets no notice", () => {
  const { say, pass, replies } = conversation(RUNNING);
  for (const login of ['ada', 'stranger']) say(1, '/armature help\n'.repeat(MAX_COMMANDS_A_MINUTE + 1), login);
  say(2, '/armature budget 30', 'bob');
  expect(pass().budgetUsd).toBe(30);
  say(61, '/armature budget 40');
  expect([pass().budgetUsd, replies('over 20 commands')]).toEqual([40, 1]);
});

test("what a stranger's comment demands is never asked, since that parses it", () => {
  const intents = jest.fn(() => [{ name: 'stop' }]);
  const { say, pass } = conversation(RUNNING);
  say(1, '/armature stop', 'stranger');
  const record = pass((order) => Object.defineProperty(order, 'intents', { get: intents }));
  expect([record.state, intents.mock.calls]).toEqual(['working', []]);
});

test('each command of one comment gets a reply that is no double of another, and gets it once', () => {
  const { say, pass, writes } = conversation();
  say(1, '/armature budget 30\n/armature doctor\n/armature next');
  pass();
  const markers = writes.flatMap(({ marker }) => marker ?? []);
  expect(new Set(markers).size).toBe(3);

  const again = conversation();
  again.say(1, '/armature doctor\n/armature next');
  for (const marker of markers.slice(1)) again.say(2, marker, 'armature', 'armature');
  again.pass();
  expect(again.writes).toEqual([]);
});

test("a stored reply that has only its order's id still shows that `next` is spent", () => {
  const { say, pass, writes } = conversation();
  say(1, '/armature next');
  say(2, '<!-- armature:once=c0 -->\nNothing is next.', 'armature', 'armature');
  pass();
  expect(writes).toEqual([]);
});

test('a status reply counts what the run has spent since the record was written', () => {
  const { say, pass, replies } = conversation({ ...RUNNING, spentUsd: 1 }, 3.5);
  say(1, '/armature status');
  pass();
  expect(replies('$3.50 of $20.00')).toBe(1);
});
