// An item's or an epic's page: its heading, its buttons and its tabs.

import type { FoundItem } from '../../app/dashboard/items.js';
import { printable } from '../../core/text/characters.js';
import { nextStepAfter } from '../../core/views/next-steps.js';
import type { Summary } from '../../core/views/overview.js';
import type { ThreadHistory } from '../../store/threads.js';
import { type Content, type Html, html, safeUrl } from './html.js';
import { type PageContent, tab } from './layout.js';
import { markdown } from './markdown.js';
import { badge, budget, capitalised, empty, facts, itemPath, pullRequestLink, when } from './parts.js';

export const TABS = ['overview', 'thread', 'transcript', 'diff'] as const;
export type Tab = (typeof TABS)[number];
export const MAX_GUIDANCE_LENGTH = 2000;

const COMMIT = /\b([\da-f]{7})[\da-f]{33}\b/g;
const ENTRY_HEADING = /^## \d+ — (.+) · @(\S+) · (\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)\n/;

export function itemPage({ summary }: FoundItem, current: Tab, mayOrder: boolean, content: Content): PageContent {
  const { ref, url, title, state, orderedBy, partOf, pullRequest, branch, attempt, epic, since } = summary;
  const path = itemPath(ref);
  const tabs = TABS.filter((name) => !(epic && name === 'diff'));
  return {
    title,
    section: 'Work',
    live: true,
    body: html`<header class="head">
        <div class="what"><h1>${title}</h1>${facts(
          badge(state),
          html`<a href="${safeUrl(url)}">${ref}</a>`,
          pullRequest && pullRequestLink(pullRequest),
          partOf && html`Part of <a href="${itemPath(partOf)}">${partOf}</a>`,
          orderedBy && `Ordered by ${orderedBy}`,
          attempt > 1 && `Attempt ${attempt}`,
          when(since),
          branch && html`<code>${branch}</code>`,
        )}</div>
        <div class="side">${budget(summary.spentUsd, summary.capUsd)}${
          mayOrder &&
          (state === 'working' || state === 'waiting') &&
          html`<form method="post" action="${path}/stop"><button class="danger">Stop</button></form>`
        }</div>
      </header>
      <div>${standing(summary, mayOrder)}</div>
      <nav class="tabs" aria-label="Views">${tabs.map((name) => tab(name === 'overview' ? path : `${path}/${name}`, capitalised(name), name === current))}</nav>
      <div>${content}</div>`,
  };
}

function standing({ ref, state, note, cause }: Summary, mayOrder: boolean): Content {
  const nextStep = cause ? nextStepAfter(cause) : '';
  const retry = html`<form class="retry" method="post" action="${itemPath(ref)}/retry">
    <input name="guidance" aria-label="Guidance" placeholder="Guidance, if any" maxlength="${MAX_GUIDANCE_LENGTH}">
    <button class="primary">Retry</button></form>`;
  return (
    (note || nextStep) &&
    html`<section class="standing ${state}">${markdown(note)}${markdown(nextStep)}${mayOrder && nextStep.includes('/armature retry') && retry}</section>`
  );
}

/** The page for an issue that Armature has not picked up yet. One that the viewer may not see gets the same page. */
export function unknownItemPage(name: string): PageContent {
  return {
    title: name,
    section: 'Work',
    live: true,
    body: html`<section class="card narrow"><h1>Nothing to show for ${name}</h1>
      <p>If it has just been ordered, this page fills in by itself. Otherwise Armature has not worked on it in the last 30 days, or you cannot write to its repository.</p></section>`,
  };
}

export function threadView({ entries: pages }: ThreadHistory): Html {
  if (pages.length === 0) return empty('No step has been recorded.');
  return html`<ol class="thread">${pages.map(({ markdown: text }) => {
    const [heading = '', title, role, ...parts] = ENTRY_HEADING.exec(text) ?? [];
    const [year, month, day, ...clock] = parts;
    const time = heading && when(Date.parse(`${year}-${month}-${day}T${clock.join(':')}Z`));
    return html`<li class="card"><header><h2>${title}</h2>${facts(role, time)}</header>${markdown(text.slice(heading.length).replace(COMMIT, '$1'))}</li>`;
  })}</ol>`;
}

export function transcriptView(lines: string[]): Html {
  if (lines.length === 0) return empty('No agent has said anything.');
  return html`<div class="transcript" tabindex="0" role="log" aria-label="Transcript"><pre>${printable(lines.join('\n'))}</pre></div>`;
}
