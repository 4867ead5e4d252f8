// An epic's overview: its graph, its merge order, and each child.
import type { EpicChild, FoundItem } from '../../app/dashboard/items.js';
import { count } from '../../core/views/format.js';
import { graph } from './graph.js';
import { type Content, type Html, html, safeUrl } from './html.js';
import { markdown } from './markdown.js';
import { card, facts, itemPath, itemRow, pullRequestLink } from './parts.js';

export function epicOverview({ summary, members, withheld }: FoundItem): Content {
  const byRef = new Map(members.map((member) => [member.ref, member.summary]));
  const mergeOrder = (summary.epic?.mergeOrder ?? []).flatMap((ref) => {
    const { title, pullRequest, stackedOn } = byRef.get(ref) ?? {};
    const below = stackedOn && byRef.get(stackedOn)?.pullRequest;
    if (pullRequest?.state !== 'open') return [];
    return html`<li><div><a class="title" href="${itemPath(ref)}">${title}</a>${facts(
      ref,
      pullRequestLink(pullRequest),
      below?.state === 'open' && `Stacked on ${below.ref}`,
    )}</div></li>`;
  });
  return [
    html`<div>${
      withheld > 0 &&
      html`<p class="alert">This leaves out ${count(withheld, 'issue')} in repositories that you cannot write to, and the epic's thread and transcript, which tell of them.</p>`
    }</div>`,
    members.length > 0 && graph(members),
    html`<div class="columns">
      <section class="lane"><header><h2>Children</h2></header><ul class="rows">${members.filter(({ isChild }) => isChild).map(childRow)}</ul></section>
      ${card('Merge order', mergeOrder.length > 0 ? html`<ol class="order">${mergeOrder}</ol>` : facts('No pull request is open.'))}
    </div>`,
  ];
}

function childRow({ ref, url, title, leftOut, summary }: EpicChild): Html {
  if (summary) return itemRow(summary);
  return html`<li class="row idle"><i class="dot"></i><div class="what">
    <a class="title" href="${safeUrl(url)}">${title}</a>${facts(ref)}${markdown(leftOut ?? 'Not started.')}</div></li>`;
}
