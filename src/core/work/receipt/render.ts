// The body of a pull request: what a reviewer needs first comes first, and long detail is folded.
import type { Ref } from '../../refs.js';
import { shorten } from '../../text/characters.js';
import { codeSpan, inertLine, inertMarkdown } from '../../text/inert.js';
import { count, dollars, folded, listOf, paragraphs } from '../../views/format.js';
import { apartFromRedTests, describeTestsAlone, inBrief, type Receipt } from './receipt.js';

export interface ReceiptOptions {
  item: Ref;
  costUsd: number;
  /** Where `renderWholeReceipt` can be downloaded. It is linked only from a body that was shortened. */
  wholeUrl?: string | undefined;
}

/** How much of each kind of text a rendering may hold. */
interface Limits {
  prose: number;
  line: number;
  entries: number;
}

/** GitHub allows 65,536 characters, and the section about the stack needs some of them. */
const MAX_BODY_LENGTH = 55_000;
const MAX_GAPS_UNFOLDED = 4;
const UNLIMITED: Limits = { prose: Infinity, line: Infinity, entries: Infinity };

export function renderWholeReceipt(receipt: Receipt, options: ReceiptOptions): string {
  return render(receipt, options, UNLIMITED);
}

export function renderReceipt(receipt: Receipt, options: ReceiptOptions): { body: string; shortened: boolean } {
  let body = renderWholeReceipt(receipt, options);
  if (body.length <= MAX_BODY_LENGTH) return { body, shortened: false };

  const link = options.wholeUrl ? ` [Read the whole receipt](${options.wholeUrl}).` : '';
  // Each part is shortened before it is made inert, so shortening cannot leave a code fence or a <details> open.
  for (let scale = 1; body.length > MAX_BODY_LENGTH; scale /= 2) {
    const limits = { prose: Math.ceil(20_000 * scale), line: Math.ceil(1000 * scale), entries: Math.ceil(80 * scale) };
    body = `${render(receipt, options, limits)}\n\n_This receipt was shortened to fit._${link}`;
  }
  return { body, shortened: true };
}

function render(receipt: Receipt, { item, costUsd }: ReceiptOptions, limits: Limits): string {
  const { verify, criteria, rulings, concerns, minorFindings, unfilledTemplate, rounds } = receipt;
  const prose = (text: string): string => inertMarkdown(shorten(text, limits.prose));
  const line = (text: string): string => inertLine(shorten(text, limits.line));
  const bullets = (texts: string[]): string => limitedList(texts, limits, (text) => `- ${line(text)}`);
  const { gaps = [] } = verify;
  const metCount = criteria.filter(({ met }) => met).length;

  return paragraphs(
    verify.commands.length === 0 &&
      '> [!WARNING]\n> **Nothing was verified.** Armature found no test suite, and `.armature.json` lists no `verify` commands.',
    prose(receipt.summary),
    `Closes ${item}`,
    '## Evidence',
    verifyList(receipt, limits),
    gaps.length > MAX_GAPS_UNFOLDED
      ? folded(`Not checked (${gaps.length})`, bullets(gaps))
      : gaps.length > 0 && `### Not checked\n\n${bullets(gaps)}`,
    criteria.length > 0 && `### Acceptance criteria: ${metCount} of ${criteria.length} confirmed`,
    limitedList(
      criteria,
      limits,
      ({ met, text, note }) => `- ${met ? '✅' : '⬜ Open:'} ${line(text)} — ${line(note)}`,
    ),
    rulings.length > 0 && '### Rulings\n\nThese findings were still open after the last fix round.',
    bullets(rulings),
    concerns.length > 0 && "### The implementer's concerns",
    bullets(concerns),
    minorFindings.length > 0 &&
      folded(`Minor findings, not acted on (${minorFindings.length})`, bullets(minorFindings)),
    unfilledTemplate && folded("The repository's template, which was not filled in", prose(unfilledTemplate)),
    folded('Ledger', ledgerTable(receipt, limits)),
    `${count(rounds, 'fix round')} · ${dollars(costUsd)} of model use · Armature never merges: that is up to you.`,
  );
}

function verifyList({ verify, testsWithoutChange }: Receipt, limits: Limits): string {
  if (verify.commands.length === 0) return `- ➖ No command was run on ${verify.commit}.`;
  const code = (text: string): string => codeSpan(shorten(inBrief(text), limits.line));
  const passed = limitedList(
    verify.commands,
    limits,
    (run) => `- ✅ ${code(run.command)} passed in a clean checkout of ${verify.commit}${apartFromRedTests(run)}.`,
  );
  const mark = { failed: '✅', passed: '⚠️', unknown: '➖' }[testsWithoutChange.result];
  const tools = verify.tools?.length ? `\n\nRun with ${inertLine(listOf(verify.tools), limits.line)}.` : '';
  return `${passed}\n- ${mark} ${describeTestsAlone(testsWithoutChange, code)}${tools}`;
}

function ledgerTable({ ledger }: Receipt, limits: Limits): string {
  const cell = (text = ''): string => inertLine(shorten(text, limits.line));
  const rows = limitedList(
    ledger,
    limits,
    ({ step, model, commit, result }) =>
      `| ${step} | ${cell(model)} | ${commit?.slice(0, 7) ?? ''} | ${cell(result)} |`,
  );
  return `| Step | Model | Commit | Result |\n|---|---|---|---|\n${rows}`;
}

function limitedList<Item>(items: Item[], limits: Limits, show: (item: Item) => string): string {
  const shown = items.slice(0, limits.entries).map(show).join('\n');
  return items.length > limits.entries ? `${shown}\n\n…and ${items.length - limits.entries} more.` : shown;
}
