import type { PageFragment } from './operations.generated.js';

export interface Connection<Node> {
  pageInfo: PageFragment;
  nodes: (Node | null)[] | null;
}

type Page<Node> = Connection<Node> | null | undefined;

/** A page that is missing fails the read; a node that the App cannot see is null, and is left out. */
async function* pagesFrom<Node>(
  first: Page<Node>,
  next: (after: string) => Promise<Page<Node>>,
): AsyncGenerator<Node[], void> {
  const cursors = new Set<string>();
  for (let page = first; page?.nodes; ) {
    yield page.nodes.filter((node) => node !== null);
    const { hasNextPage, endCursor } = page.pageInfo;
    if (!hasNextPage) return;
    if (!endCursor || cursors.has(endCursor)) break;
    cursors.add(endCursor);
    page = await next(endCursor);
  }
  throw new Error('GitHub broke off a list before its end.');
}

/** Every node from `first` to the end. */
export async function allNodes<Node>(first: Page<Node>, next: (after: string) => Promise<Page<Node>>): Promise<Node[]> {
  const nodes: Node[] = [];
  for await (const page of pagesFrom(first, next)) nodes.push(...page);
  return nodes;
}

export async function allPages<Node>(read: (after?: string) => Promise<Page<Node>>): Promise<Node[]> {
  return allNodes(await read(), read);
}

/**
 * Every node, in order. Cursors are opaque, so the only pages that can be read side by side are those at a list's two
 * ends. A node that moves meanwhile can make the ends seem to meet, so the count has to agree too.
 */
export async function allFromBothEnds<Node extends { id: string }>(
  read: (direction: 'ASC' | 'DESC', after?: string) => Promise<(Connection<Node> & { totalCount: number }) | undefined>,
): Promise<Node[]> {
  const first = await read('ASC');
  const total = first?.totalCount ?? 0;
  const forwards = pagesFrom(first, (after) => read('ASC', after));
  const backwards = (async function* (): AsyncGenerator<Node[], void> {
    yield* pagesFrom(await read('DESC'), (after) => read('DESC', after));
  })();
  const [head, tail]: [Node[], Node[]] = [[], []];
  for (let isFarApart = false; ; ) {
    const [ahead, behind] = await Promise.all([forwards.next(), isFarApart ? backwards.next() : undefined]);
    if (ahead.done) return head;
    const page: Node[] = ahead.value;
    head.push(...page);
    tail.push(...(behind?.value ?? []));
    const found = new Map([...head, ...tail.toReversed()].map((node) => [node.id, node]));
    const haveMet = found.size < head.length + tail.length;
    if (haveMet && found.size >= total) return [...found.values()];
    // Meeting can take a page more, so the last two are read from the front.
    isFarApart = !haveMet && total - found.size > 2 * page.length;
  }
}

/** Asks for every key at once, so that a batch can carry them, and keeps what was found. */
export async function lookUpEach<Key, Value>(
  keys: Key[],
  lookUp: (key: Key) => Promise<Value | undefined>,
): Promise<Map<Key, Value>> {
  const entries = await Promise.all([...new Set(keys)].map(async (key) => ({ key, value: await lookUp(key) })));
  return new Map(entries.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]])));
}
