import { z } from 'zod';
import { NeedsPerson } from '../errors.js';
import type { BoardAddress } from '../facts.js';
import { shorten } from '../text/characters.js';
import { codeSpan } from '../text/inert.js';
import { sameName } from '../text/names.js';
import { agentKeys, agentSettings } from './agents.js';
import { environmentKeys } from './environment.js';
import { parseJsonFile } from './json-file.js';
import type { Limits, Settings } from './settings.js';
import { group, matching, words } from './values.js';

export const DEFAULT_LIMITS: Limits = {
  concurrency: 8,
  itemBudgetUsd: 20,
  epicBudgetUsd: 150,
  stepMinutes: 60,
  stallMinutes: 10,
};

/** The most that a repository may ask for, unless the operator says otherwise. */
export const DEFAULT_CEILING: Limits = {
  concurrency: 8,
  itemBudgetUsd: 100,
  epicBudgetUsd: 500,
  stepMinutes: 180,
  stallMinutes: 30,
};

const DEFAULT_TRIGGERS = { label: 'agent-ready', column: 'Agent Ready' };

const BOARD_ADDRESS =
  /^(?:[Gg]it[Hh]ub:|GITHUB:|https?:\/\/[^/\s]+\/(?:orgs|users)\/(?=[\w-]+\/projects\/))([\w-]+)\/(?:projects\/)?([1-9]\d{0,8})(?:[/?#]\S*)?$/;
const BOARD_FORMS = '`"github:owner/number"` or the URL of a project';

const amount = (unit: string): z.ZodNumber =>
  z.number(`must be a number of ${unit} above 0, without quotes`).positive();
const count = z.int('must be a whole number from 1 up, without quotes').positive();
const flag = z.boolean('must be `true` or `false`, without quotes');
const label = words('the name of a label, in quotes');
const status = words("the name of one of the board's statuses, in quotes");
// To a shell, a pasted no-break space is part of a word, and its complaint would look like nonsense.
const command = words('a shell command, in quotes').refine(
  (text) => !/(?! )\p{Zs}/u.test(text.replace(/'[^']*'|"[^"]*"/g, '')),
  'has a no-break space between its words. Type it again',
);
const commands = z.array(command, 'must be a list of commands, such as `["npm test"]`');

const board = z.union(
  [
    matching(BOARD_ADDRESS, BOARD_FORMS),
    z.strictObject({
      provider: z.literal('github').optional().describe('Where the board is.'),
      owner: matching(/^[\w-]+$/, 'the login of an organization or user').describe("The board's owner."),
      number: count.describe("The number in the board's URL."),
    }),
  ],
  `must be ${BOARD_FORMS}, or \`{ "provider": "github", "owner": "acme", "number": 1 }\``,
);

/** `.armature.json`, as it is written. */
export const settingsFileSchema = group({
  $schema: words('a URL').describe('The JSON Schema that editors check this file against.'),
  board: board.describe('The Projects board. Needed only where the repository or its issues are on several.'),
  alias: matching(/^[\w.-]+$/, 'one word of letters, digits, dots or hyphens, such as `"api"`').describe(
    'A short name for this repository, so that others can write alias#12.',
  ),
  verify: commands.describe(
    "Commands that must pass before a pull request opens. Default: what the project's CI checks.",
  ),
  setup: commands.describe("Commands that prepare a fresh checkout. Default: inferred from the project's files."),
  lockFiles: z
    .array(words('a path in the repository, in quotes'), 'must be a list of paths, such as `["deps.lock"]`')
    .describe('The files that setup depends on, besides the usual lock files. With it, a warm start skips all setup.'),
  ...environmentKeys,
  humanLabel: label.describe('Issues with this label need a person, and are never claimed.'),
  ...agentKeys,
  base: words('the name of a branch, in quotes').describe(
    'The branch that work starts from and is merged into. Default: the default branch.',
  ),
  sign: flag.describe("Make commits through GitHub's API, which signs them. Default: where a ruleset requires it."),
  signOff: flag.describe("End each commit message with the App's Signed-off-by line, for the DCO. Default: false."),
  triggers: group({
    label: label.describe('Adding this label starts work. Default: agent-ready.'),
    column: status.describe('Moving a card here starts work. Default: Agent Ready.'),
  }).describe('What starts work, besides a comment.'),
  statuses: group({
    todo: status.describe('Work that can be picked next.'),
    claimed: status.describe('Work in progress.'),
    review: status.describe('Work with an open pull request.'),
    done: status.describe('Work that is on the default branch.'),
    blocked: status.describe('Work that has stopped for a person.'),
  }).describe("What the board's statuses mean. Default: inferred from their names."),
  collisions: z
    .enum(['resolve', 'stop'], 'must be `"resolve"` or `"stop"`')
    .describe('What happens when two children of an epic change one file. Default: resolve.'),
  concurrency: count.describe('How many items are worked at once. Default: 8.'),
  limits: group({
    itemBudgetUsd: amount('US dollars').describe('The most that one item may spend. Default: 20.'),
    epicBudgetUsd: amount('US dollars').describe('The most that one epic may spend. Default: 150.'),
    stepMinutes: amount('minutes').describe('How long one step may take. Default: 60.'),
    stallMinutes: amount('minutes').describe('How long an agent may show no sign of life. Default: 10.'),
  }).describe("Spending and time limits. The operator's limits cap them."),
  commit: z.unknown().describe('Belongs to the ryanlindsey/armature plugin. Accepted, and has no effect.'),
});

/** `text` is missing where the repository has no `.armature.json`. */
export function parseSettings(text: string | undefined, ceiling: Limits): Settings {
  // GitHub gives no text for a file that it takes for binary, and that must not pass for having no settings.
  if (text === '')
    throw new NeedsPerson('`.armature.json` is empty, or is not saved as UTF-8. Save it as UTF-8, or delete it.');
  const file = parseJsonFile('.armature.json', text ?? '', settingsFileSchema);
  const triggers = { ...DEFAULT_TRIGGERS, ...file.triggers };
  if (file.humanLabel && sameName(file.humanLabel, triggers.label)) {
    throw new NeedsPerson('In `.armature.json`, `humanLabel` is also the label that starts work. Choose another.');
  }
  const { $schema, commit, board, agent, models, concurrency, limits, ...asWritten } = file;
  const asked = { concurrency, ...limits };
  const limit = (key: keyof Limits): number => Math.min(asked[key] ?? DEFAULT_LIMITS[key], ceiling[key]);
  return {
    ...asWritten,
    board: board ? addressOf(board) : undefined,
    ...agentSettings({ agent, models }),
    triggers,
    statuses: file.statuses ?? {},
    collisions: file.collisions ?? 'resolve',
    limits: {
      concurrency: limit('concurrency'),
      itemBudgetUsd: limit('itemBudgetUsd'),
      epicBudgetUsd: limit('epicBudgetUsd'),
      stepMinutes: limit('stepMinutes'),
      stallMinutes: limit('stallMinutes'),
    },
  };
}

/** The plugin gives this file the same shape as a repository's, and only its board counts. */
export function parseUserConfig(text: string): { board?: BoardAddress } {
  const file = parseJsonFile('~/.config/armature/config.json', text, settingsFileSchema);
  return file.board ? { board: addressOf(file.board) } : {};
}

export function parseBoardAddress(text: string): BoardAddress {
  const [, owner, number] = BOARD_ADDRESS.exec(text.trim()) ?? [];
  if (!owner) throw new NeedsPerson(`${codeSpan(shorten(text, 100))} is not a board. Write ${BOARD_FORMS}.`);
  return { owner, number: Number(number) };
}

function addressOf(written: z.output<typeof board>): BoardAddress {
  return typeof written === 'string' ? parseBoardAddress(written) : { owner: written.owner, number: written.number };
}

/** For editors. It is made from the schema that reads the file, so the two cannot disagree. */
export function settingsJsonSchema(): object {
  return { title: '.armature.json', ...z.toJSONSchema(settingsFileSchema, { io: 'input', target: 'draft-7' }) };
}
