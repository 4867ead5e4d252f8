// Plain pages for repositories, issues and pull requests, so that links to them lead somewhere.
import type { ComparedFile } from '../git/bare-repository.js';
import type { SimulatedReply } from '../http/exchange.js';
import { visible } from '../model/access.js';
import type { IssueComment, ReviewComment, SimulatedPullRequest, SimulatedReview, Topic } from '../model/types.js';
import { webUrl } from '../model/urls.js';
import { restLogin, type World } from '../model/world.js';
import type { Call, Routes } from '../rest/call.js';
import { type Html, html, page, redirect } from './html.js';

const MAX_LISTED = 200;
/** Markdown's comments, which GitHub does not show. */
const HIDDEN = /^<!--.*-->$\n?/gm;

function stateOf(topic: Topic): string {
  const isDraft = topic.__typename === 'PullRequest' && topic.isDraft && topic.state === 'OPEN';
  return isDraft ? 'draft' : topic.state.toLowerCase();
}

function topicList(world: World, heading: string, topics: Iterable<Topic>): Html {
  const rows = visible(null, topics).map(
    (topic) => html`<li><a href="${webUrl(world, topic)}">${topic.title}</a>
<small>${topic.repository.nameWithOwner}#${topic.number}</small> <mark>${stateOf(topic)}</mark></li>`,
  );
  return rows.length > 0 ? html`<h2>${heading}</h2><ul>${rows.slice(-MAX_LISTED)}</ul>` : html``;
}

function postCard(world: World, post: Topic | IssueComment | SimulatedReview | ReviewComment, note = ''): Html {
  const anchor = new URL(webUrl(world, post)).hash.slice(1) || 'description';
  return html`<article id="${anchor}"><h3>${restLogin(post.author)} <small>${post.createdAt} ${note}</small></h3>
<pre>${post.body.replace(HIDDEN, '').trim()}</pre></article>`;
}

function fileCard({ path, status, patch = '' }: ComparedFile): Html {
  const lines = patch.split('\n').map((line) => {
    if (line.startsWith('+')) return html`<ins>${line}</ins>`;
    return line.startsWith('-') ? html`<del>${line}</del>` : `${line}\n`;
  });
  return html`<article><h3>${path} <small>${status}</small></h3><pre>${lines}</pre></article>`;
}

function reviewsAndDiff(world: World, { reviews, summary, headRefName, baseRefName }: SimulatedPullRequest): Html {
  const cards = reviews.map((review) => [
    postCard(world, review, review.state.toLowerCase().replace('_', ' ')),
    review.comments.map((comment) => postCard(world, comment, `${comment.thread.path}:${comment.thread.line}`)),
  ]);
  return html`${cards}<h2>Changes from ${headRefName} into ${baseRefName}</h2>${summary.files.map(fileCard)}`;
}

function topicPage(call: Call): SimulatedReply {
  const { world } = call;
  const topic = call.topic();
  const { repository } = topic;
  const home = webUrl(world, topic);
  if (new URL(home).pathname !== call.request.url.pathname) return redirect(home);
  const tags = [stateOf(topic), ...[...topic.labels].map(({ name }) => name)].map((tag) => html` <mark>${tag}</mark>`);
  const rest =
    topic.__typename === 'PullRequest'
      ? reviewsAndDiff(world, topic)
      : [
          topicList(world, 'Sub-issues', topic.subIssues),
          topicList(world, 'Blocked by', topic.blockedBy),
          topicList(world, 'Pull requests', topic.closers),
        ];
  const posts = [topic, ...topic.comments].map((post) => postCard(world, post));
  const content = html`<p><a href="${webUrl(world, repository)}">${repository.nameWithOwner}</a>${tags}</p>${posts}${rest}`;
  return page(`${topic.title} #${topic.number}`, content);
}

export const repositoryPages: Routes = {
  'GET /{owner}/{repo}': (call) => {
    const { world } = call;
    const { nameWithOwner, description, topics, pulls, branches } = call.repository();
    const issues = topics.filter((topic) => topic.__typename === 'Issue');
    const lists = [topicList(world, 'Issues', issues), topicList(world, 'Pull requests', pulls)];
    const tips = [...branches].map(([name, oid]) => html`<li>${name} <small>${oid.slice(0, 7)}</small></li>`);
    return page(nameWithOwner, html`<p>${description ?? ''}</p>${lists}<h2>Branches</h2><ul>${tips}</ul>`);
  },
  'GET /{owner}/{repo}/issues/{issue_number}': topicPage,
  'GET /{owner}/{repo}/pull/{issue_number}': topicPage,
};
