import { type Fields, notSimulated, typedError } from './resolver.js';

export interface ConnectionPage {
  first?: number | null;
  last?: number | null;
  after?: string | null;
  before?: string | null;
}

export interface Ordered {
  orderBy?: { field: string; direction: 'ASC' | 'DESC' } | null;
}

interface Item {
  id: string;
}

/** A cursor names its item, and remembers the place in case the item leaves the list. */
function cursorOf(item: Item, index: number): string {
  return Buffer.from(`cursor:${index}:${item.id}`).toString('base64');
}

function locate(items: Item[], cursor: string): { index: number; present: boolean } {
  const [, place, id] = /^cursor:(\d+):(.+)$/.exec(Buffer.from(cursor, 'base64').toString()) ?? [];
  if (!id) throw typedError('INVALID_CURSOR_ARGUMENTS', `\`${cursor}\` does not appear to be a valid cursor.`);
  const index = items.findIndex((item) => item.id === id);
  return index < 0 ? { index: Number(place), present: false } : { index, present: true };
}

export function connection(all: Iterable<Item>, { first, last, after, before }: ConnectionPage): object {
  const items = [...all];
  const from = after ? locate(items, after) : { index: 0, present: false };
  let start = from.index + Number(from.present);
  let end = before ? locate(items, before).index : items.length;
  if (first) end = Math.min(end, start + first);
  if (last) start = Math.max(start, end - last);
  const nodes = items.slice(start, end);
  const edges = nodes.map((node, offset) => ({ node, cursor: cursorOf(node, start + offset) }));
  const pageInfo = {
    hasPreviousPage: start > 0,
    hasNextPage: end < items.length,
    startCursor: edges[0]?.cursor ?? null,
    endCursor: edges.at(-1)?.cursor ?? null,
  };
  return { nodes, edges, pageInfo, totalCount: items.length, filteredCount: items.length, pageCount: nodes.length };
}

/** The resolver of a connection that takes no filters. */
export function listOf<Source>(items: (source: Source) => Iterable<Item>): Fields<Source>[string] {
  return (source, page: ConnectionPage) => connection(items(source), page);
}

const NATURAL_ORDERS = ['CREATED_AT', 'POSITION', 'NUMBER', 'DEPENDENCY_ADDED_AT'];

/** Takes items in the order in which they were added. */
export function ordered<T extends { updatedAt: string }>(all: Iterable<T>, { orderBy }: Ordered): T[] {
  const items = [...all];
  if (!orderBy) return items;
  if (orderBy.field === 'UPDATED_AT')
    items.sort((one, other) => Date.parse(one.updatedAt) - Date.parse(other.updatedAt));
  else if (!NATURAL_ORDERS.includes(orderBy.field)) notSimulated(`Ordering by ${orderBy.field}`);
  return orderBy.direction === 'DESC' ? items.reverse() : items;
}
