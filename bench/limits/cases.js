// `prepare` makes an input of a size. Its `isRefused` does the service's work on that, and says whether it met the limit.
import { parsePlan } from '../../dist/core/plans/parse.js';
import { DEFAULT_CEILING, parseSettings } from '../../dist/core/settings/parse.js';
import { readCriteria } from '../../dist/core/text/checklist.js';
import { readCommands } from '../../dist/core/text/commands.js';
import { readDependencies } from '../../dist/core/text/references.js';
import { visibleMarkdown } from '../../dist/core/text/visible.js';
import { epicOf, floodOf } from './passes.js';

const STEP = '- [ ] **Step 1: Write `it`**\n\n```ts\nconst a = [1];\nconst b = a[0];\n```\n\nRun: `npm test`\n\n';
const SECTION = '## Part\n\nSome **bold** words, `code` and a [link](u), in a sentence.\n\n- [ ] One thing to do\n\n';
/** The slowest shapes known, each as a start and a piece that is repeated. */
const HOSTILE = {
  brackets: ['', 'a]'],
  'an open bracket': ['[', ' a'],
  'a link of dots': ['http://a.test/', '.'],
  'table cells': ['a|b\n-|-\n', '|a'],
};

const filled = (piece, length) => piece.repeat(length / piece.length);
const times = (length, make) => Array.from({ length }, (_, at) => make(at + 1));

function throws(pattern, work) {
  try {
    work();
    return false;
  } catch (error) {
    if (pattern.test(error.message)) return true;
    throw error;
  }
}

export const CASES = {
  "An epic's first pass": { unit: 'children', usual: 25, past: 2500, prepare: (size) => epicOf(size, 1) },
  'The same, 8 levels deep': { unit: 'children', usual: 25, prepare: (size) => epicOf(size, 7) },
  'Commands in a minute': { unit: 'comments', usual: 2, past: 2500, prepare: floodOf },
  'A `Depends on` line': {
    unit: 'issues',
    usual: 5,
    past: 4000,
    prepare(size) {
      const body = `Depends on ${times(size, (number) => `acme/api#${number}`).join(', ')}`;
      return { isRefused: () => readDependencies(body).problems.length > 0 };
    },
  },
  "An issue's body": {
    unit: 'characters',
    usual: 4000,
    prepare(size) {
      const body = filled(SECTION, size);
      return { isRefused: () => readCriteria(visibleMarkdown(body)).length === 0 };
    },
  },
  ...Object.fromEntries(
    Object.entries(HOSTILE).map(([name, [start, piece]]) => [
      `A comment of ${name}`,
      {
        unit: 'characters',
        past: 65_000,
        prepare(size) {
          const body = `${start}${filled(piece, size)}a\n/armature help`;
          return { isRefused: () => readCommands(body)[0]?.name === 'mistake' };
        },
      },
    ]),
  ),
  'A dense plan': {
    unit: 'characters',
    usual: 25_000,
    past: 10_000_000,
    prepare(size) {
      const text = times(20, (id) => `### Task ${id}: Work\n\n${filled(STEP, size / 20)}`).join('');
      return { isRefused: () => throws(/it has over/, () => parsePlan(text, 'plan.md')) };
    },
  },
  '`.armature.json`': {
    unit: 'characters',
    usual: 1000,
    past: 10_000_000,
    prepare(size) {
      const text = `{"verify": [${filled('"npm test",', size)}"true"]}`;
      return { isRefused: () => throws(/is over/, () => parseSettings(text, DEFAULT_CEILING)) };
    },
  },
  'A diff': {
    unit: 'KiB',
    usual: 200,
    past: 50_000,
    prepare: async (size) => (await import('./changes.js')).diffOf(size),
  },
  'A bundle': {
    unit: 'KiB',
    usual: 200,
    past: 80_000,
    prepare: async (size) => (await import('./changes.js')).bundleOf(size),
  },
};
