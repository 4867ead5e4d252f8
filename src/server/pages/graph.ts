// An epic as a picture. dagre places it, and the page draws it.
import { Graph, layout } from '@dagrejs/dagre';
import { LRUCache } from 'lru-cache';
import type { EpicChild } from '../../app/dashboard/items.js';
import { reachable } from '../../core/reconcile/graph.js';
import type { Ref } from '../../core/refs.js';
import { type Html, html, safeUrl } from './html.js';
import { itemPath, STATE_NAMES } from './parts.js';

const [WIDTH, HEIGHT] = [228, 84];

interface Point {
  x: number;
  y: number;
}

interface Edge {
  from: Ref;
  to: Ref;
  /** `to`'s branch sits on `from`'s. */
  stacked: boolean;
}

interface Placed {
  width: number;
  height: number;
  centres: Point[];
  routes: Point[][];
}

/** Layouts are cached, since a graph's shape seldom changes and a large one is slow to lay out. */
const placements = new LRUCache<string, Placed>({ max: 100, memoMethod: (shape) => place(JSON.parse(shape)) });

export function graph(members: EpicChild[]): Html {
  const refs = members.map(({ ref }) => ref);
  const edges = edgesOf(members);
  const { width, height, centres, routes } = placements.memo(JSON.stringify({ refs, edges }));
  return html`<figure class="graph">
    <div class="scroll" tabindex="0"><svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="group" aria-label="The epic's graph">
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0 8 4 0 8z"></path></marker>
      <g>${edges.map(({ stacked }, at) => html`<path class="edge ${stacked && 'stacked'}" d="${curve(routes[at] ?? [])}" marker-end="url(#arrow)"></path>`)}</g>
      <g>${members.map((member, at) => node(member, centres[at] ?? { x: 0, y: 0 }))}</g>
    </svg></div>
    <figcaption><span><i class="key stacked"></i>Stacked</span><span><i class="key"></i>Dependency</span></figcaption>
  </figure>`;
}

/** A dependency that a longer path already implies is left out, so a stack is drawn as one line. */
function edgesOf(members: EpicChild[]): Edge[] {
  const earlier = new Map(
    members.map(({ ref, blockers, summary }) => [
      ref,
      members.map((other) => other.ref).filter((from) => blockers.includes(from) || from === summary?.stackedOn),
    ]),
  );
  const before = (ref: Ref): Ref[] => earlier.get(ref) ?? [];
  return members.flatMap(({ ref: to, summary }) => {
    const implied = new Set(before(to).flatMap((ref) => reachable(ref, before)));
    // In a cycle each dependency implies the others, and it is the cycle that has to be seen.
    if (implied.has(to)) implied.clear();
    return before(to)
      .map((from) => ({ from, to, stacked: from === summary?.stackedOn }))
      .filter(({ from, stacked }) => stacked || !implied.has(from));
  });
}

function place({ refs, edges }: { refs: Ref[]; edges: Edge[] }): Placed {
  const drawing = new Graph().setGraph({ rankdir: 'LR', nodesep: 18, ranksep: 44, marginx: 8, marginy: 8 });
  for (const ref of refs) drawing.setNode(ref, { width: WIDTH, height: HEIGHT });
  for (const { from, to } of edges) drawing.setEdge(from, to, {});
  layout(drawing);
  const leftOf = ({ x, y }: Point): Point => ({ x: x - WIDTH / 2, y });
  const rightOf = ({ x, y }: Point): Point => ({ x: x + WIDTH / 2, y });
  return {
    width: drawing.graph().width,
    height: drawing.graph().height,
    centres: refs.map((ref) => drawing.node(ref)),
    // From the middle of one side to the middle of the other, by way of the points that avoid the nodes between.
    routes: edges.map(({ from, to }) => {
      const between: Point[] = drawing.edge(from, to).points.slice(2, -2);
      const detour = between.flatMap((point, at) => (at % 2 === 0 ? [leftOf(point), rightOf(point)] : []));
      return [rightOf(drawing.node(from)), ...detour, leftOf(drawing.node(to))];
    }),
  };
}

function curve(points: Point[]): string {
  return points
    .map(({ x, y }, at) => {
      const last = points[at - 1];
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2 - 6} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join(' ');
}

function node({ ref, url, title, open, isChild, summary }: EpicChild, { x, y }: Point): Html {
  const state = summary?.state ?? (open ? 'idle' : 'done');
  const name = summary || (open && isChild) ? STATE_NAMES[state] : open ? 'Outside the epic' : 'Closed';
  return html`<foreignObject x="${x - WIDTH / 2}" y="${y - HEIGHT / 2}" width="${WIDTH}" height="${HEIGHT}">
    <a class="node ${state}" href="${summary ? itemPath(ref) : safeUrl(url)}" title="${title}">
      <b>${title}</b><span><small>${ref}</small><em><i class="dot"></i>${name}</em></span>
    </a></foreignObject>`;
}
