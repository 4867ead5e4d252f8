// The first page: what is stopped, working, waiting, in review and finished.
import type { RepoName } from '../../core/refs.js';
import type { Lane } from '../../core/views/overview.js';
import type { LanePage } from '../../store/overview.js';
import { type Html, html } from './html.js';
import { notice, type PageContent } from './layout.js';
import { empty, itemRow, STATE_NAMES } from './parts.js';

export const PAGE_SIZE = 50;
const LANE_NAMES: Record<Lane, string> = { ...STATE_NAMES, finished: 'Finished' };

const FIRST_ISSUE = {
  title: 'Explain in the README how to run the tests',
  body: `Add a short section to the README for someone who has just cloned this repository.

- [ ] It says what to install.
- [ ] It gives the command that runs the tests.`,
};

export function workPage(lanes: (LanePage & { lane: Lane })[], hasWorkers: boolean): PageContent {
  const busy = lanes.filter(({ total }) => total > 0);
  return {
    title: 'Work',
    section: 'Work',
    live: true,
    body: html`<header class="head"><h1>Work</h1><a class="button" href="/start">New issue</a></header>
      <div>${!hasWorkers && html`<p class="alert">No worker is running, so nothing below will move. <a href="/health">See the queues</a>.</p>`}</div>
      <nav class="tiles" aria-label="Lanes">${lanes.map(
        ({ lane, total }) =>
          html`<a class="tile ${total > 0 && lane}" href="/lanes/${lane}"><span><i class="dot"></i>${LANE_NAMES[lane]}</span><b>${total.toLocaleString('en')}</b></a>`,
      )}</nav>
      ${busy.length > 0 ? busy.map(laneSection) : welcome()}`,
  };
}

function laneSection({ lane, total, items }: LanePage & { lane: Lane }): Html {
  const more = total > items.length && html`<a href="/lanes/${lane}">All ${total.toLocaleString('en')}</a>`;
  return html`<section class="lane"><header><h2>${LANE_NAMES[lane]}</h2>${more}</header><ul class="rows">${items.map(itemRow)}</ul></section>`;
}

function welcome(): Html {
  return html`<section class="card welcome">
    <h2>Nothing has been ordered yet</h2>
    <p>Label an issue <code>agent-ready</code>, move its card to <code>Agent Ready</code>, or comment <code>/armature work</code>. It appears here as soon as Armature sees it.</p>
    <a class="button primary" href="/start">Write a first issue</a>
  </section>`;
}

export function lanePage(lane: Lane, { total, items }: LanePage, page: number): PageContent {
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  return {
    title: LANE_NAMES[lane],
    section: 'Work',
    live: true,
    body: html`<header class="head"><h1>${LANE_NAMES[lane]} <small>${total.toLocaleString('en')}</small></h1></header>
      ${items.length > 0 ? html`<ul class="rows">${items.map(itemRow)}</ul>` : empty('Nothing is here.')}
      ${
        pages > 1 &&
        html`<nav class="pager" aria-label="Pages">
          ${page > 1 && html`<a class="button" href="?page=${page - 1}">Newer</a>`}<span>Page ${page} of ${pages}</span>
          ${page < pages && html`<a class="button" href="?page=${page + 1}">Older</a>`}</nav>`
      }`,
  };
}

export function startPage(repositories: readonly RepoName[]): PageContent {
  if (repositories.length === 0)
    return notice('No repository yet', html`<p>Install the App on a repository that you can write to.</p>`);
  return notice(
    'Give Armature an issue',
    html`<p>This files an issue in your name, and comments <code>/armature work</code> on it. A small task with a checklist works best.</p>
    <form method="post" action="/start" class="fields">
      <label>Repository<select name="repo">${repositories.map((repo) => html`<option>${repo}</option>`)}</select></label>
      <label>Title<input name="title" required maxlength="256" value="${FIRST_ISSUE.title}"></label>
      <label>Description<textarea name="body" rows="8" maxlength="65536">${FIRST_ISSUE.body}</textarea></label>
      <button class="primary">File it and start</button>
    </form>`,
  );
}
