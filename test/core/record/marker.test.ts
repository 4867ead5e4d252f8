import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isNew, past, START } from '../../../src/core/record/cursor.js';
import {
  doubledComments,
  findOwnComment,
  onceMarker,
  readRecord,
  STATUS_MARKER,
  statusMarker,
} from '../../../src/core/record/marker.js';
import { BLANK_RECORD, recordSchema } from '../../../src/core/record/record.js';
import { markdown, newline, SEEDED } from '../text/samples.js';

const record = { ...BLANK_RECORD, revision: 3, state: 'stopped', note: 'A note --> with 🧨', spentUsd: 1.25 };
const armature = { login: 'armature', kind: 'armature' };
const maintainer = { login: 'maintainer', kind: 'person' };
const comment = (body, more = {}) => ({
  kind: 'comment',
  by: armature,
  body,
  url: 'https://github.example/c/1',
  ...more,
});

test('a record comes back whole from its marker, which starts with its state', () => {
  expect(statusMarker(record)).toMatch(/^<!-- armature:state=stopped -->\n/);
  expect(readRecord(comment(`${statusMarker(record)}\nWords.`, { lastEdit: { by: armature } }))).toEqual(record);
});

test('a marker counts only at the start of a comment that the App wrote and edited last', () => {
  const marker = statusMarker(record);
  expect(
    findOwnComment([comment(marker, { by: maintainer }), comment(`Quoted: ${marker}`)], STATUS_MARKER),
  ).toBeUndefined();
  expect(readRecord(comment(marker, { lastEdit: { by: maintainer } }))).toBeUndefined();
});

test("a later release's marker is refused, not misread", () => {
  expect(() => readRecord(comment(statusMarker(record).replace('=v1:', '=v2:')))).toThrow(/newer Armature/);
});

test('a cursor tells apart happenings of one second, takes a late arrival, and stays small', () => {
  const at = (id, second) => ({ id, at: new Date(second * 1000).toISOString() });
  const cursor = past(START, [at('old', 1), at('label', 1000)]);
  expect(
    [at('old', 1), at('label', 1000), at('move', 1000), at('late', 990)].map((each) => isNew(cursor, each)),
  ).toEqual([false, false, true, true]);
  expect(cursor.seen).toHaveLength(1);
});

test('any record comes back whole whatever follows its marker, and nothing may come before it', () => {
  const words = fc.oneof(markdown, fc.string({ unit: 'binary' }));
  const changes = fc.record({
    state: fc.constantFrom(...recordSchema.shape.state.options),
    revision: fc.nat(),
    note: words,
    spentUsd: fc.nat().map((millionths) => millionths / 1e6),
    formerBranches: fc.array(words, { maxLength: 2 }),
  });
  fc.assert(
    fc.property(changes, words, newline, (changed, text, lineEnd) => {
      const any = { ...BLANK_RECORD, ...changed };
      const marker = statusMarker(any).replace('\n', lineEnd);
      expect(readRecord(comment(`${marker}${text}\n${statusMarker(record)}`))).toEqual(any);
      expect(readRecord(comment(`${text}\n${marker}`))).toBeUndefined();
      expect(onceMarker(text).slice('<!--'.length, -' -->'.length)).not.toMatch(/--|[>\n]/);
    }),
    SEEDED,
  );
});

// These are in people's issues. Never write the file again: a new format adds one of its own.
test.each(JSON.parse(readFileSync(new URL('format-1.json', import.meta.url), 'utf8')))(
  'a marker of format 1 in the state $record.state opens whole',
  ({ marker, record }) => expect(readRecord(comment(marker))).toEqual(record),
);

test("of comments with one marker, all but the first are doubles, and only the App's count", () => {
  const comment = (body: string, kind = 'armature') => ({ kind: 'comment', body, by: { kind } }) as any;
  const [once, other] = [onceMarker('one'), onceMarker('one.next')];
  const doubles = [comment(`${STATUS_MARKER}review -->`), comment(`${once}\nAgain`)];
  const firsts = [comment(`${STATUS_MARKER}working -->`), comment(once), comment(other), comment('Hi'), comment('Hi')];
  expect(doubledComments([...firsts, comment(once, 'person'), ...doubles])).toEqual(doubles);
});
