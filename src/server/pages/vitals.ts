// The pages about the whole service: spend, and health.
import type { Health, Spending } from '../../app/dashboard/vitals.js';
import { dollars } from '../../core/views/format.js';
import type { StoredSummary } from '../../store/overview.js';
import { type Content, type Html, html } from './html.js';
import type { PageContent } from './layout.js';
import { card, empty, facts, itemRow, table, when } from './parts.js';

const MAX_LISTED = 15;
const QUEUE_NAMES: Record<string, string> = { control: 'Reconciles and sweeps', work: 'Runs' };

export function spendPage(spending: Spending, recent: StoredSummary[]): PageContent {
  const sum = (length: number): string => dollars(spending.days.slice(-length).reduce((all, { usd }) => all + usd, 0));
  const nearest = recent
    .filter(({ spentUsd }) => spentUsd > 0)
    .sort((one, other) => other.spentUsd / other.capUsd - one.spentUsd / one.capUsd)
    .slice(0, MAX_LISTED);
  return {
    title: 'Spend',
    section: 'Spend',
    live: true,
    body: html`<header class="head"><h1>Spend</h1></header>
      <div class="tiles">${[
        tile('Today', sum(1)),
        tile('Daily budget', dollars(spending.dailyBudgetUsd)),
        tile('7 days', sum(7)),
        tile('30 days', sum(30)),
      ]}</div>
      ${card('Each day, for the whole service', chart(spending))}
      <section class="lane"><header><h2>Recent work nearest its budget</h2></header>
        ${nearest.length > 0 ? html`<ul class="rows">${nearest.map(itemRow)}</ul>` : empty('Nothing has been spent.')}</section>`,
  };
}

function chart({ days, dailyBudgetUsd }: Spending): Html {
  const top = Math.max(dailyBudgetUsd, ...days.map(({ usd }) => usd)) * 1.15;
  const yOf = (usd: number): number => 100 - (usd / top) * 100;
  const step = 100 / days.length;
  const dayName = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });
  const nameOf = (day = ''): string => dayName.format(new Date(day));
  const bars = days.map(({ day, usd }, at) => {
    const y = Math.min(yOf(usd), 99);
    const kind = usd === 0 ? 'none' : usd >= dailyBudgetUsd * 0.95 && 'full';
    return html`<rect class="${kind}" x="${(at + 0.15) * step}%" y="${y}%" width="${step * 0.7}%" height="${100 - y}%" rx="2"><title>${nameOf(day)}: ${dollars(usd)}</title></rect>`;
  });
  return html`<svg class="chart" role="img" aria-label="Spend on each of the last ${days.length} days, against the daily budget">${bars}
      <line x1="0" x2="100%" y1="${yOf(dailyBudgetUsd)}%" y2="${yOf(dailyBudgetUsd)}%"></line>
      <text y="${yOf(dailyBudgetUsd)}%" dy="-6">Budget: ${dollars(dailyBudgetUsd)}</text>
    </svg><p class="axis"><span>${nameOf(days[0]?.day)}</span><span>Today, in UTC</span></p>`;
}

export function healthPage({ queues, allowances }: Health): PageContent {
  const queueCards = queues.map(
    ({ name, active, waiting, delayed, workers }) =>
      html`<section class="lane"><header><h2>${QUEUE_NAMES[name]}</h2></header><div class="tiles">${[
        tile('Workers', workers, workers === 0 && 'stopped'),
        tile('Running', active),
        tile('Queued', waiting),
        tile('Due later', delayed),
      ]}</div></section>`,
  );
  const rows = allowances.map(({ installationId, resource, limit, remaining, resetAt }) => [
    resource,
    html`<span class="budget"><span>${remaining.toLocaleString('en')} <small>of ${limit.toLocaleString('en')}</small></span>
      <meter aria-label="Allowance left" max="${limit}" low="${limit * 0.05}" high="${limit * 0.25}" optimum="${limit}" value="${remaining}"></meter></span>`,
    when(resetAt),
    installationId,
  ]);
  return {
    title: 'Health',
    section: 'Health',
    live: true,
    body: html`<header class="head"><h1>Health</h1></header>${queueCards}${card(
      "GitHub's API allowance",
      rows.length > 0
        ? table(['API', 'Left', 'Refills', 'Installation'], rows)
        : facts('GitHub has reported no use in this hour.'),
    )}`,
  };
}

function tile(name: string, value: Content, tone?: string | false): Html {
  return html`<div class="tile ${tone}"><span>${tone && html`<i class="dot"></i>`}${name}</span><b>${value}</b></div>`;
}
