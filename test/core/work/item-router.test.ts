import { expect, test } from '@jest/globals';
import type { Entry, ItemTask, SavedChange, WrittenChange } from '../../../src/core/work/entries.js';
import { nextForItem } from '../../../src/core/work/item-router.js';
import { type Finding, findingsOf } from '../../../src/core/work/reports.js';

const change = { base: 'base', head: 'theirs' };
const order = (task: ItemTask, text = 'as asked'): Entry => ({ kind: 'order', task, text });
const build = (guidance?: string, text?: string) =>
  order({ kind: 'build', base: 'base', despiteBaseline: false, guidance }, text);
const revise = order({
  kind: 'revise',
  change,
  feedback: [{ id: '1', source: 'order', heading: 'ada', text: 'More.' }],
});
const kept = (head: string, more: Partial<SavedChange> = {}): SavedChange => ({
  change: { base: 'base', head },
  empty: head === 'base',
  ...more,
});
const wrote = (kind: WrittenChange['kind'], head: string, more: Partial<WrittenChange> = {}): Entry => ({
  kind,
  model: 'm',
  status: 'DONE',
  note: '',
  claims: [],
  replies: [],
  kept: kept(head),
  ...more,
});
const failure = { phase: 'verify', command: 'npm test', exitCode: 1, output: '' } as const;
const baseline: Entry = { kind: 'baseline', commit: 'base', commands: [] };
const green: Entry = { kind: 'verify', commit: 'c', commands: [] };
const red: Entry = { ...green, failure };
const alone: Entry = { kind: 'tests-alone', outcome: { result: 'passed' } };
const finding = (severity: Finding['severity'], id = 'F1'): Finding => ({ id, severity, text: '' });
const review = (...findings: Finding[]) =>
  ({ kind: 'review', model: 'm', commit: 'one', summary: '', verdicts: [], findings, unproven: [] }) satisfies Entry;
const reReview = (addressed: boolean, ...findings: Finding[]): Entry => ({
  ...review(...findings),
  kind: 're-review',
  verdicts: [{ id: 'F1', addressed, why: '' }],
});
const rulings: Entry = { kind: 'rulings', model: 'm', rulings: ['Parked.'] };
const breach = { cause: 'workflows', headline: '', detail: '' } as const;
const outOfMoney = { cause: 'item-budget', headline: '', detail: '' } as const;

const built = [build(), baseline, wrote('implement', 'one')];
const faulted = [...built, review(finding('Important')), green, alone];
const rounds = (count: number, verify: Entry) =>
  Array.from({ length: count }, (_, at) => [wrote('fix', `fix ${at}`), reReview(false), verify, alone]).flat();
const asked = [build(), baseline, wrote('implement', 'one', { status: 'NEEDS_CONTEXT' })];
const breached = [build(), baseline, wrote('implement', 'one', { kept: kept('one', { breach }) })];
const moving = order({ kind: 'resolve', change, onto: 'new' });

test.each<[string, Entry[], string]>([
  ['a new item', [build()], 'baseline'],
  ['a green baseline', [build(), baseline], 'implement'],
  ['a red baseline', [build(), { ...baseline, failure }], 'stop: baseline'],
  ['a failed setup', [build(), { ...baseline, failure: { ...failure, phase: 'setup' } }], 'stop: setup'],
  ['an implementation', built, 'review, verify, tests-alone'],
  ['nothing to change', [build(), baseline, wrote('implement', 'base')], 'finish'],
  ['a question', asked, 'stop: question'],
  ['its answer', [...asked, build('Yes.')], 'implement'],
  ['the answered implementation', [...asked, build('Yes.'), wrote('implement', 'one')], 'review, verify, tests-alone'],
  ['a review that finished before a crash', [...built, review()], 'verify, tests-alone'],
  ['only Minor findings', [...built, review(finding('Minor')), green, alone], 'finish'],
  ['an Important finding', faulted, 'fix'],
  ['a red verify', [...built, review(), red, alone], 'fix'],
  ['a review that can only guess', [...built, { ...review(), guesswork: 'Which?' }], 'stop: guesswork'],
  ['a fix', [...faulted, wrote('fix', 'two')], 're-review, verify, tests-alone'],
  ['an empty fix', [...faulted, wrote('fix', 'one')], 're-review'],
  ['a fix that undoes everything', [...faulted, wrote('fix', 'base')], 'stop: blocked'],
  ['an addressed finding', [...faulted, wrote('fix', 'one'), reReview(true)], 'finish'],
  ['a fix that broke something', [...faulted, wrote('fix', 'one'), reReview(true, finding('Critical', 'F2'))], 'fix'],
  ['four rounds', [...faulted, ...rounds(4, green)], 'fix'],
  ['five rounds', [...faulted, ...rounds(5, green)], 'rulings'],
  ['rulings', [...faulted, ...rounds(5, green), rulings], 'finish'],
  ['five rounds with verify red', [...faulted, ...rounds(5, red)], 'stop: verify'],
  ['a retry of that', [...faulted, ...rounds(5, red), build()], 'verify'],
  ['a retry that is still red', [...faulted, ...rounds(5, red), build(), red], 'fix'],
  ['a retry with guidance', [...built, build('Try this.')], 'fix'],
  ['a retry after the item was edited', [...built, build('Try this.', 'edited')], 'implement'],
  ['a retry with nothing kept', [build(), baseline, wrote('implement', 'base'), build()], 'baseline'],
  [
    'a budget cut',
    [...faulted, { kind: 'cut', step: 'fix', stop: outOfMoney, kept: kept('half') }],
    'stop: item-budget',
  ],
  ['a retry of that', [...faulted, { kind: 'cut', step: 'fix', stop: outOfMoney, kept: kept('half') }, build()], 'fix'],
  [
    'an outage in the last round',
    [...faulted, ...rounds(4, green), { kind: 'cut', step: 'fix', kept: kept('half') }],
    'fix',
  ],
  ['an edited workflow', breached, 'stop: workflows'],
  ['a retry of that', [...breached, build()], 'fix'],
  ['feedback', [revise], 'fix'],
  ['feedback answered without a commit', [revise, wrote('fix', 'theirs'), green], 'finish'],
  ['a retry of a blocked revision', [revise, wrote('fix', 'theirs', { status: 'BLOCKED' }), build()], 'fix'],
  [
    "a retry after a fix undid people's commits",
    [revise, wrote('fix', 'two', { kept: kept('two', { empty: true }) }), build()],
    'fix',
  ],
  ['a replay', [order({ kind: 'verify', change })], 'verify'],
  ['a green replay', [order({ kind: 'verify', change }), green], 'finish'],
  ['a conflict', [moving], 'resolve'],
  [
    'its resolution',
    [moving, { kind: 'resolve', files: [], note: '', kept: kept('moved') }],
    'review, verify, tests-alone',
  ],
])('after %s (case %#) the router answers as it should', (_, thread, expected) => {
  const move = nextForItem(thread);
  const steps = move.kind === 'steps' ? move.steps.map(({ name }) => name).join(', ') : move.kind;
  expect(move.kind === 'stop' ? `stop: ${move.stop.cause}` : steps).toBe(expected);
});

test('a failed spec verdict with nothing above Minor still gives a finding to fix', () => {
  const report = { spec: 'fail', quality: 'pass', summary: 'Half is missing.', findings: [], unproven: [] } as const;
  expect(findingsOf({ ...report, findings: [], unproven: [] })).toEqual([
    { severity: 'Important', text: expect.stringContaining('Half is missing.') },
  ]);
});
