import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { Dashboard } from '../app/dashboard/dashboard.js';
import type { FoundItem, Items } from '../app/dashboard/items.js';
import type { FilePath, Outcome } from '../core/run.js';
import { diffView } from './pages/diff.js';
import { epicOverview } from './pages/epic.js';
import type { Content } from './pages/html.js';
import { itemPage, TABS, type Tab, threadView, transcriptView, unknownItemPage } from './pages/item.js';
import { itemOverview } from './pages/receipt.js';
import { viewerOf } from './sign-in.js';
import { HttpRefusal, sendPage } from './site.js';

const LATEST_LINES = 12;

export const itemSchema = z.object({ owner: z.string(), repo: z.string(), number: z.coerce.number().int().positive() });
const tabSchema = itemSchema.extend({ tab: z.enum(TABS).default('overview') });

/** A Fastify plugin: each item's pages, and the patches and reports that comments link to. */
export async function items(site: FastifyInstance, { itemsFor }: Dashboard): Promise<void> {
  site.get('/items/:owner/:repo/:number/:tab?', async (request, reply) => {
    const { owner, repo, number, tab } = tabSchema.parse(request.params);
    const viewer = viewerOf(request);
    const items = itemsFor(viewer);
    const item = await items.find(`${owner}/${repo}`, number);
    if (!item) return sendPage(reply.code(404), unknownItemPage(`${owner}/${repo}#${number}`));
    return sendPage(reply, itemPage(item, tab, viewer.kind === 'person', await contentOf(items, item, tab)));
  });

  site.get<{ Params: { secret: string; name: string } }>('/files/:secret/:name', async (request, reply) => {
    const { secret, name } = request.params;
    const content = await itemsFor(viewerOf(request)).file(`/files/${secret}/${name}`);
    if (!content) throw new HttpRefusal(404, 'There is no such file in your repositories. Files are kept for 30 days.');
    // An agent wrote it, so no browser may take it for a page.
    return reply.type('text/plain; charset=utf-8').send(content);
  });
}

async function contentOf(items: Items, item: FoundItem, tab: Tab): Promise<Content> {
  switch (tab) {
    case 'overview':
      if (item.summary.epic) return epicOverview(item);
      return itemOverview(item.summary, await items.history(item), await items.transcript(item, LATEST_LINES));
    case 'thread':
      return threadView(await items.history(item));
    case 'transcript':
      return transcriptView(await items.transcript(item));
    case 'diff': {
      const path = (await items.history(item)).outcomes.map(patchOf).findLast(Boolean);
      return diffView(path, path && (await items.file(path)));
    }
  }
}

function patchOf(outcome: Outcome): FilePath | undefined {
  if (outcome.kind === 'ready') return outcome.patch.file;
  return outcome.kind === 'stopped' ? outcome.keptWork : undefined;
}
