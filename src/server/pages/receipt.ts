// An item's overview: why it stopped or what it handed back, and each step so far.

import type { Outcome } from '../../core/run.js';
import { printable } from '../../core/text/characters.js';
import { codeSpan } from '../../core/text/inert.js';
import { count } from '../../core/views/format.js';
import type { Summary } from '../../core/views/overview.js';
import { ledgerOf } from '../../core/work/receipt/compile.js';
import { apartFromRedTests, describeTestsAlone, type Receipt } from '../../core/work/receipt/receipt.js';
import type { ThreadHistory } from '../../store/threads.js';
import { type Content, type Html, html } from './html.js';
import { transcriptView } from './item.js';
import { markdown } from './markdown.js';
import { card, check, empty, facts, table } from './parts.js';

export function itemOverview(
  { state }: Summary,
  { entries: pages, outcomes }: ThreadHistory,
  latestLines: string[],
): Content {
  const last = outcomes.at(-1);
  const receipt = outcomes.findLast((outcome) => outcome.kind === 'ready')?.receipt;
  const ledger = ledgerOf(pages.map(({ entry }) => entry));
  const cards = [
    state === 'stopped' &&
      last?.kind === 'stopped' &&
      last.detail !== '' &&
      card('Why it stopped', html`<pre>${printable(last.detail)}</pre>`),
    state === 'working' && latestLines.length > 0 && card('Now', transcriptView(latestLines)),
    last && reportCard(last),
    receipt && receiptCard(receipt),
    ledger.length > 0 && ledgerCard(ledger),
  ].filter(Boolean);
  return cards.length > 0 ? cards : empty('Nothing has been built or checked.');
}

/** The outcome of a run that leads to no pull request. */
function reportCard(outcome: Outcome): Content {
  if (outcome.kind === 'spec' || outcome.kind === 'plan')
    return card(`The ${outcome.kind} is written`, markdown(outcome.note));
  if (outcome.kind !== 'workstream') return false;
  const links = outcome.files.map(({ name, file }) => html`<a href="${file}">${name}</a>`);
  return card('Report', markdown(outcome.report), facts(...links));
}

function receiptCard(receipt: Receipt): Html {
  const { verify, criteria, testsWithoutChange, rounds } = receipt;
  const testsMark = ({ failed: 'good', passed: 'doubtful', unknown: 'open' } as const)[testsWithoutChange.result];
  const evidence =
    verify.commands.length === 0
      ? [check('doubtful', 'Nothing was verified: there is no test suite, and no verify command.')]
      : [
          ...verify.commands.map((run) =>
            check(
              'good',
              html`<code>${run.command}</code> passed on <code>${verify.commit.slice(0, 7)}</code>${apartFromRedTests(run)}.`,
            ),
          ),
          check(testsMark, markdown(describeTestsAlone(testsWithoutChange, codeSpan))),
        ];
  const bullets = (texts: string[]): Html[] => texts.map((text) => check('open', markdown(text)));
  return card(
    'Receipt',
    markdown(receipt.summary),
    list('Evidence', evidence),
    list('Not checked', bullets(verify.gaps ?? [])),
    list(
      `Acceptance criteria: ${criteria.filter(({ met }) => met).length} of ${criteria.length} confirmed`,
      criteria.map(({ met, text, note }) => check(met ? 'good' : 'open', [markdown(text), markdown(note)])),
    ),
    list('Rulings', bullets(receipt.rulings)),
    list("The implementer's concerns", bullets(receipt.concerns)),
    list('Minor findings, not acted on', bullets(receipt.minorFindings)),
    facts(count(rounds, 'fix round')),
  );
}

function ledgerCard(ledger: Receipt['ledger']): Html {
  const rows = ledger.map(({ step, model, commit, result }) => [
    step,
    result,
    commit && html`<code>${commit.slice(0, 7)}</code>`,
    model,
  ]);
  return card('Ledger', table(['Step', 'Result', 'Commit', 'Model'], rows));
}

function list(heading: string, entries: Html[]): Content {
  return entries.length > 0 && html`<h3>${heading}</h3><ul class="checks">${entries}</ul>`;
}
