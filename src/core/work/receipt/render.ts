// The body of a pull request: what a reviewer needs first comes first, and long detail is folded.
import type { Ref } from '../../refs.js';
import { shorten } from '../../text/characters.js';
import { codeSpan, inertLine, inertMarkdown } from '../../text/inert.js';
import { count, dollars, folded, paragraphs } from '../../views/format.js';
import type { Receipt } from './receipt.js';
import { describeTestsAlone } from './tests-alone.js';

export interface ReceiptOptions {
  item: Ref;
  costUsd: number;
  /** Where `renderWholeReceipt` can be downloaded. It is linked only from a body that was shortened. */
  wholeUrl?: string | undefined;
}

/** How much of each kind of text a rendering has room for. */
interface Room {
  prose: number;
  line: number;
  entries: number;
}

/** GitHub takes 65,536, and the stack has a section of its own. */
const MAX_BODY_LENGTH = 55_000;
const UNLIMITED: Room = { prose: Infinity, line: Infinity, entries: Infinity };

export function renderWholeReceipt(receipt: Receipt, options: ReceiptOptions): string {
  return render(receipt, options, UNLIMITED);
}

export function renderReceipt(receipt: Receipt, options: ReceiptOptions): { body: string; shortened: boolean } {
  let body = renderWholeReceipt(receipt, options);
  if (body.length <= MAX_BODY_LENGTH) return { body, shortened: false };

  const link = options.wholeUrl ? ` [Read the whole receipt](${options.wholeUrl}).` : '';
  // Each part is cut before it is made inert, so no cut can leave a fence or a fold open.
  for (let scale = 1; body.length > MAX_BODY_LENGTH; scale /= 2) {
    const room = { prose: Math.ceil(20_000 * scale), line: Math.ceil(1000 * scale), entries: Math.ceil(80 * scale) };
    body = `${render(receipt, options, room)}\n\n_This receipt was shortened to fit._${link}`;
  }
  return { body, shortened: true };
}

function render(receipt: Receipt, { item, costUsd }: ReceiptOptions, room: Room): string {
  const { verify, criteria, rulings, concerns, minorFindings, unfilledTemplate, rounds } = receipt;
  const prose = (text: string): string => inertMarkdown(shorten(text, room.prose));
  const line = (text: string): string => inertLine(shorten(text, room.line));
  const bullets = (texts: string[]): string => listOf(texts, room, (text) => `- ${line(text)}`);
  const metCount = criteria.filter(({ met }) => met).length;

  return paragraphs(
    verify.commands.length === 0 &&
      '> [!WARNING]\n> **Nothing was verified.** Armature found no test suite, and `.armature.json` lists no `verify` commands.',
    prose(receipt.summary),
    `Closes ${item}`,
    '## Evidence',
    verifyList(receipt, room),
    criteria.length > 0 && `### Acceptance criteria: ${metCount} of ${criteria.length} confirmed`,
    listOf(criteria, room, ({ met, text, note }) => `- ${met ? '✅' : '⬜ Open:'} ${line(text)} — ${line(note)}`),
    rulings.length > 0 && '### Rulings\n\nThese findings were still open after the last fix round.',
    bullets(rulings),
    concerns.length > 0 && "### The implementer's concerns",
    bullets(concerns),
    minorFindings.length > 0 &&
      folded(`Minor findings, not acted on (${minorFindings.length})`, bullets(minorFindings)),
    unfilledTemplate && folded("The repository's template, which was not filled in", prose(unfilledTemplate)),
    folded('Ledger', ledgerOf(receipt, room)),
    `${count(rounds, 'fix round')} · ${dollars(costUsd)} of model use · Armature never merges: that is up to you.`,
  );
}

function verifyList({ verify, testsWithoutChange }: Receipt, room: Room): string {
  if (verify.commands.length === 0) return `- ➖ No command was run on ${verify.commit}.`;
  const code = (text: string): string => codeSpan(shorten(text, room.line));
  const passed = listOf(
    verify.commands,
    room,
    ({ command }) => `- ✅ ${code(command)} passed in a clean checkout of ${verify.commit}.`,
  );
  const mark = { failed: '✅', passed: '⚠️', unknown: '➖' }[testsWithoutChange.result];
  return `${passed}\n- ${mark} ${describeTestsAlone(testsWithoutChange, code)}`;
}

function ledgerOf({ ledger }: Receipt, room: Room): string {
  const cell = (text = ''): string => inertLine(shorten(text, room.line));
  const rows = listOf(
    ledger,
    room,
    ({ step, model, commit, result }) =>
      `| ${step} | ${cell(model)} | ${commit?.slice(0, 7) ?? ''} | ${cell(result)} |`,
  );
  return `| Step | Model | Commit | Result |\n|---|---|---|---|\n${rows}`;
}

function listOf<Item>(items: Item[], room: Room, show: (item: Item) => string): string {
  const shown = items.slice(0, room.entries).map(show).join('\n');
  return items.length > room.entries ? `${shown}\n\n…and ${items.length - room.entries} more.` : shown;
}
