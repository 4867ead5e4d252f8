// Small things that several pages show.
import { numberOf, type Ref, repoOf } from '../../core/refs.js';
import { dollars } from '../../core/views/format.js';
import type { Summary } from '../../core/views/overview.js';
import type { StoredSummary } from '../../store/overview.js';
import { type Content, type Html, html, safeUrl } from './html.js';
import { markdown } from './markdown.js';

export const STATE_NAMES: Record<Summary['state'], string> = {
  idle: 'Not started',
  waiting: 'Waiting',
  working: 'Working',
  review: 'In review',
  stopped: 'Stopped',
  unchanged: 'No change',
  done: 'Done',
};

const MARKS = { good: ['✓', 'Confirmed'], open: ['○', 'Open'], doubtful: ['!', 'Warning'], failed: ['✕', 'Failed'] };

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;
const relative = new Intl.RelativeTimeFormat('en', { style: 'short' });

export function itemPath(ref: Ref): string {
  return `/items/${repoOf(ref)}/${numberOf(ref)}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function badge(state: Summary['state']): Html {
  return html`<span class="badge ${state}"><i class="dot"></i>${STATE_NAMES[state]}</span>`;
}

export function when(time: number): Html {
  const span = time - Date.now();
  const [unit, ms] = UNITS.find(([, length]) => Math.abs(span) >= length) ?? [];
  const words = unit && ms ? relative.format(Math.trunc(span / ms), unit) : span > 0 ? 'soon' : 'just now';
  const stamp = new Date(time).toISOString();
  return html`<time datetime="${stamp}" title="${stamp}">${words}</time>`;
}

export function budget(spentUsd: number, capUsd: number): Html {
  return html`<span class="budget"><span>${dollars(spentUsd)} <small>of ${dollars(capUsd)}</small></span>
    <meter aria-label="Budget used" max="${capUsd}" low="${capUsd * 0.75}" high="${capUsd * 0.95}" optimum="0" value="${spentUsd}"></meter></span>`;
}

export function pullRequestLink({ ref, url, state, draft }: NonNullable<Summary['pullRequest']>): Html {
  const kind = state === 'open' ? (draft ? 'Draft' : 'Pull request') : { merged: 'Merged', closed: 'Closed' }[state];
  return html`<a href="${safeUrl(url)}">${kind} #${numberOf(ref)}</a>`;
}

export function itemRow(item: StoredSummary): Html {
  const { ref, title, state, note, epic, pullRequest, since } = item;
  return html`<li class="row ${state}">
    <i class="dot" role="img" aria-label="${STATE_NAMES[state]}"></i>
    <div class="what">
      <a class="title" href="${itemPath(ref)}">${title}</a>
      ${facts(ref, epic && 'Epic', state === 'unchanged' && STATE_NAMES[state], pullRequest && pullRequestLink(pullRequest), when(since))}
      ${markdown(note)}
    </div>
    ${budget(item.spentUsd, item.capUsd)}
  </li>`;
}

export function facts(...contents: Content[]): Html {
  return html`<p class="facts">${contents.filter(Boolean).map((content) => html`<span>${content}</span>`)}</p>`;
}

export function card(title: Content, ...contents: Content[]): Html {
  return html`<section class="card"><h2>${title}</h2>${contents}</section>`;
}

export function empty(words: Content): Html {
  return html`<p class="empty">${words}</p>`;
}

export function table(headings: string[], rows: Content[][]): Html {
  return html`<div class="scroll" tabindex="0"><table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

export function check(mark: keyof typeof MARKS, content: Content): Html {
  const [sign, name] = MARKS[mark];
  return html`<li><i class="mark ${mark}" role="img" aria-label="${name}">${sign}</i><div>${content}</div></li>`;
}
