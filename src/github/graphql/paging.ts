import type { PageFragment } from './operations.generated.js';

export interface Connection<Node> {
  pageInfo: PageFragment;
  nodes: (Node | null)[] | null;
}

type Page<Node> = Connection<Node> | null | undefined;

/** Every node from `first` to the end. A missing page fails the read. A node that the App cannot see is left out. */
export async function allNodes<Node>(first: Page<Node>, next: (after: string) => Promise<Page<Node>>): Promise<Node[]> {
  const nodes: Node[] = [];
  const cursors = new Set<string>();
  for (let page = first; page?.nodes; ) {
    nodes.push(...page.nodes.filter((node) => node !== null));
    const { hasNextPage, endCursor } = page.pageInfo;
    if (!hasNextPage) return nodes;
    if (!endCursor || cursors.has(endCursor)) break;
    cursors.add(endCursor);
    page = await next(endCursor);
  }
  throw new Error('GitHub broke off a list before its end.');
}

export async function allPages<Node>(read: (after?: string) => Promise<Page<Node>>): Promise<Node[]> {
  return allNodes(await read(), read);
}

/** Asks for every key at once, so that a batch can carry them, and keeps what was found. */
export async function lookUpEach<Key, Value>(
  keys: Key[],
  lookUp: (key: Key) => Promise<Value | undefined>,
): Promise<Map<Key, Value>> {
  const entries = await Promise.all([...new Set(keys)].map(async (key) => ({ key, value: await lookUp(key) })));
  return new Map(entries.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]])));
}
