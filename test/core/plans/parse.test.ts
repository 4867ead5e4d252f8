import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { NeedsPerson } from '../../../src/core/errors.js';
import { MAX_PLAN_LENGTH, parsePlan, planPathIn } from '../../../src/core/plans/parse.js';
import { SEEDED } from '../text/samples.js';

const parse = (text: string) => parsePlan(text, 'docs/plans/cart.md');
const graphOf = (text: string) => Object.fromEntries(parse(text).tasks.map(({ id, dependsOn }) => [id, dependsOn]));
const tasks = (...bodies: string[]) => bodies.map((body, at) => `### Task ${at + 1}: Work\n\n${body}\n\n`).join('');

const AWKWARD = `# Cart Implementation Plan

**Goal:** A cart.

## Global Constraints

- Amounts are cents.

## Phase 1: Groundwork

### Task 0: Scaffold

\`\`\`\`markdown
### Task 7: Only an example

\`\`\`sh
# Task 8: a comment
\`\`\`
\`\`\`\`

> ### Task 9: Quoted

Commit it.
---

#### Task details

More.

## Task 10: Add \`__total__\`

Sum it.

### Phase 2: Polish

#### **Task 10a: Round**

Round it.

#### Step 2: Test

Test it.

## Notes

Ship on Friday.
`;

describe('a plan file', () => {
  test('has exact task boundaries, whatever its headings look like (field case 29)', () => {
    expect(parse(AWKWARD)).toEqual({
      title: 'Cart',
      header:
        '**Goal:** A cart.\n\n## Global Constraints\n\n- Amounts are cents.\n\n## Phase 1: Groundwork\n\n' +
        '### Phase 2: Polish\n\n## Notes\n\nShip on Friday.',
      tasks: [
        {
          id: '0',
          title: 'Scaffold',
          body: AWKWARD.slice(AWKWARD.indexOf('````markdown'), AWKWARD.indexOf('\n\n## Task 10:')),
          dependsOn: [],
        },
        { id: '10', title: 'Add `__total__`', body: 'Sum it.', dependsOn: ['0'] },
        { id: '10a', title: 'Round', body: 'Round it.\n\n#### Step 2: Test\n\nTest it.', dependsOn: ['10'] },
      ],
    });
  });

  test('reads the same with CRLF and a byte order mark', () => {
    expect(parse(`\uFEFF${AWKWARD.replaceAll('\n', '\r\n')}`)).toEqual(parse(AWKWARD));
  });

  test('has the same graph with the spaces and dashes of a word processor, and old line ends', () => {
    const plan = tasks('', '**Depends on:** none', '', '**Depends on:** Tasks 1-2');
    const pasted = plan.replaceAll(' ', '\u00A0').replace('-', '–').replaceAll('\n', ' \r');
    expect(graphOf(pasted)).toEqual({ 1: [], 2: [], 3: ['1', '2'], 4: ['1', '2'] });
  });

  test.each([
    ['## TASK 2 — Price', '2', 'Price'],
    ['### ✅ Task 2.1: Price ###', '2.1', 'Price'],
    ['### **Task B2:** Price', 'B2', 'Price'],
    ['### Task 3 (optional): Price', '3', '(optional): Price'],
    ['###\u00A0Task\u00A06: Price', '6', 'Price'],
    ['### Task 4', '4', 'Task 4'],
    ['Task 5: Price\n---', '5', 'Price'],
  ])('starts a task at %j', (heading, id, title) => {
    expect(parse(`${heading}\n\nDo it.`)).toMatchObject({ title: 'cart', tasks: [{ id, title, body: 'Do it.' }] });
  });

  test.each([
    ['# Plan\n\n## Tasks: all\n\n## Task list\n\n## Task 1 review\n\n```\n### Task 1: Fenced\n```', 'it has no task'],
    ['### Task 1a: One\n\n### Task 1A: Two', 'more than one task `1A`'],
    [tasks('', '**Depends on:** Task 9'), 'task `2` depends on task `9`, which the plan does not have'],
    [tasks('**Depends on:** 2', '**Depends on:** 3', '**Depends on:** 2'), 'wait for each other: `2` → `3` → `2`'],
    ['x'.repeat(MAX_PLAN_LENGTH + 1), 'over 1,000,000 characters'],
    [tasks(...Array(1001).fill('')), 'it has 1001 tasks'],
    [Buffer.from(tasks('Do it.'), 'utf16le').toString(), 'saved as UTF-16'],
    [Buffer.from(tasks('A café.'), 'latin1').toString(), 'on line 3 that is not UTF-8'],
    [`${'>'.repeat(5000)} deep`, 'too deeply nested'],
  ])('is refused with the reason (%#)', (text, reason) => {
    expect(() => parse(text)).toThrow(NeedsPerson);
    expect(() => parse(text)).toThrow(reason);
  });

  test('loses no task to a heading without its colon, or with an unusual id', () => {
    const plan = parse('### Task 1: A\n\n### Task 1 review\n\n### Task 2 Add it\n\n### Task 2bis: C');
    expect(plan.tasks.map(({ id, title }) => `${id} ${title}`)).toEqual(['1 A', '2 Add it', '2bis C']);
  });

  test('may be many times longer than an issue', () => {
    const step = '- [ ] **Step 1: Write `it`**\n\n```ts\nconst a = [1];\nconst b = a[0];\n```\n\nRun: `npm test`\n\n';
    const plan = parse(tasks(...Array(20).fill(step.repeat(70))));
    expect(plan.tasks.map(({ body }) => body)).toEqual(Array(20).fill(step.repeat(70).trimEnd()));
  });

  test('loses no line and repeats none, and keeps each in its task', () => {
    const block = fc.constantFrom(
      '§',
      '- [ ] **Step 1: §**',
      '```\n### Task 99: §\n```',
      '~~~~md\n```\n## §\n~~~~',
      '> ## Task 98: §',
      '    ### Task 97: §',
      '<!--\n### Task 96: §\n-->',
      '###### §',
      '§\n---',
      '| § |\n|---|',
    );
    const section = fc.record({ isTask: fc.boolean(), depth: fc.integer({ min: 2, max: 5 }), blocks: fc.array(block) });
    fc.assert(
      fc.property(fc.array(section), fc.constantFrom('\n', '\r\n'), (sections, newline) => {
        let words = 0;
        const parts = [...sections, { isTask: true, depth: 3, blocks: [] }].map(({ isTask, depth, blocks }, at) => ({
          isTask,
          heading: isTask ? `${'#'.repeat(depth)} Task ${at}: Name` : `## Notes ${at}`,
          body: blocks.map((text) => text.replace('§', `word${words++}`)).join('\n\n'),
        }));
        const whole = (of: typeof parts) =>
          of.flatMap(({ heading, body }) => (body ? [heading, body] : heading)).join('\n\n');

        const plan = parse(`# Title\n\n${whole(parts)}\n`.replaceAll('\n', newline));

        expect(plan.tasks.map(({ body }) => body)).toEqual(parts.filter((it) => it.isTask).map(({ body }) => body));
        expect(plan.header).toBe(whole(parts.filter(({ isTask }) => !isTask)));
      }),
      SEEDED,
    );
  });
});

describe('a slip that would lose a task', () => {
  const around = (slip: string, rest = '') => `### Task 1: A\n\n${slip}\n### Task 2: B\n\n${rest}`;

  test.each([
    [around('```ts\nopen'), /line 5 .* line 3 is never closed/],
    [around('```ts\nopen', '```ts\nnext\n```'), /line 5 .* line 3 is still open at that of line 7/],
    [around('```\nopen', '```\nnext\n```'), /line 5 .* fence of line 3\. .* line 9 is never closed/],
    [around('```md\n```sh\nls\n```\n```', '```\nnext\n```'), /line 8 .* line 7\. .* line 3 is still open at .* line 4/],
    [around('````md\nshort\n```'), /line 6 .* line 3 is never closed/],
    [around('```\ncode\n```\u00A0'), /line 6 .* line 3 is still open at that of line 5/],
    [around('</details>'), /line 4 .* HTML that starts on line 3/],
    [around('<!-- note\n'), /line 5 .* HTML that starts on line 3/],
    [around('').replace('### Task 2', '###Task 2'), /line 4 .* not a heading/],
    [around('').replace('### Task 2', '\u001B[32m### Task 2'), /line 4 .* not a heading/],
  ])('is refused with its line: %j', (text, reason) => {
    expect(() => parse(text)).toThrow(/task `2` on line \d would be lost/);
    expect(() => parse(text)).toThrow(reason);
  });

  test('is told from one that loses none', () => {
    const sound = '```md\n### Task 7: An example\n```';
    const misnested = '```md\n### Task 1: Again\n# Task 8: a comment\n```sh\nls\n```\n```';
    expect(Object.keys(graphOf(tasks(sound, misnested)))).toEqual(['1', '2']);
  });

  test('is never passed over, whichever line of a fence is dropped', () => {
    const fence = fc.tuple(fc.constantFrom('```', '````', '~~~'), fc.constantFrom('', 'ts'));
    const plans = fc.array(fc.array(fence, { minLength: 1, maxLength: 2 }), { minLength: 2, maxLength: 4 });
    fc.assert(
      fc.property(plans, fc.nat(), (fences, which) => {
        const bodies = fences.map((all) => all.map(([marks, info]) => `${marks}${info}\ncode\n${marks}`).join('\n\n'));
        const lines = tasks(...bodies).split('\n');
        const marks = lines.flatMap((line, at) => (/^[`~]/.test(line) ? at : []));
        let outcome: number | string;
        try {
          outcome = parse(lines.toSpliced(marks[which % marks.length]!, 1).join('\n')).tasks.length;
        } catch (error) {
          outcome = String(error);
        }
        expect(String(outcome)).toMatch(new RegExp(`^${fences.length}$|on line \\d+ would be lost`));
      }),
      SEEDED,
    );
  });
});

describe('what a task waits for', () => {
  test('is all that comes before it, unless it says otherwise', () => {
    expect(graphOf(tasks('', '', '**Depends on:** none', '', ''))).toEqual({
      1: [],
      2: ['1'],
      3: [],
      4: ['2', '3'],
      5: ['4'],
    });
  });

  test('may be a later task', () => {
    expect(graphOf(tasks('**Depends on:** Task 2', '', ''))).toEqual({ 1: ['2'], 2: [], 3: ['1'] });
  });

  test.each([
    ['**Depends on:** Task 1', ['1']],
    ['**Depends on**: tasks 1 and 3.', ['1', '3']],
    ['- **Depends on:** 1, 2', ['1', '2']],
    ['Depends on: Tasks 1–3', ['1', '2', '3']],
    ['**Files:** a.ts\n**Depends on:** Task 1 (for v2 of `price`), Task 2 (not Task 3)', ['1', '2']],
    ['**Depends on:** the parser (Task 2)', ['2']],
    ['**Depends on:** Task 1. It can run in parallel with Task 3', ['1']],
    ['**Depends on:** Task 1 (does not need a server), Task 2', ['1', '2']],
    ['**Depends on:**\n\n- Task 1: the types\n- Task 3', ['1', '3']],
    ['**Depends on:** None (independent of Task 2)', []],
    ['**Depends on:** —', []],
    ['**Depends on:** Tasks 1, 2,\nand 3', ['1', '2', '3']],
    ['**Depends on:** Task 1 (the schema has to exist\nfirst) and Task 3', ['1', '3']],
    ['**Depends on:** Task 1\n**Needed by:** Task 3', ['1']],
    ['**Depends on:** Task 1 — I need its types', ['1']],
    ['**Depends on:** Task 1 | Required by: Task 3', ['1']],
    ['**Depends on:** Task 1. Task 3 can run in parallel', ['1']],
    ['**Depends on:** Nothing except Task 1', ['1']],
    ['**Depends on:** Task 1 and all the others', ['4']],
    ['**Depends on:** the API being deployed', ['4']],
    ['This\ndepends on Task 1 in a way.', ['4']],
    ['```\n**Depends on:** none\n```', ['4']],
  ])('is read from %j', (statement, expected) => {
    expect(graphOf(tasks('', '', '', '', statement))[5]).toEqual(expected);
  });
});

test('a path after the command is told from guidance', () => {
  expect([' ./docs/a.md ', '`docs/my plan.md`', 'keep it to cart.md', ''].map(planPathIn)).toEqual([
    'docs/a.md',
    'docs/my plan.md',
    undefined,
    undefined,
  ]);
});

test('a path is still one with a courtesy after it', () => {
  expect(['docs/a.md please', 'docs/a.md\r\n\r\nThanks!'].map(planPathIn)).toEqual(['docs/a.md', 'docs/a.md']);
});
