import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { Dashboard } from '../app/dashboard/dashboard.js';
import type { Log } from '../core/ports.js';
import { LANES } from '../core/views/overview.js';
import { buttons } from './buttons.js';
import { items } from './items.js';
import { healthPage, spendPage } from './pages/vitals.js';
import { lanePage, PAGE_SIZE, workPage } from './pages/work.js';
import { requireViewer, signIn, viewerOf } from './sign-in.js';
import { prepareSite, sendPage } from './site.js';

const ROWS_PER_LANE = 10;
const MAX_PAGES = 1000;
const laneSchema = z.object({ lane: z.enum(LANES) });
const pageSchema = z.object({ page: z.coerce.number().int().min(1).max(MAX_PAGES).default(1) });

/** A Fastify plugin. Sign-in and the style sheets are all that it serves to a stranger. */
export async function dashboardSite(site: FastifyInstance, options: { dashboard: Dashboard; log: Log }): Promise<void> {
  const { dashboard, log } = options;
  await prepareSite(site, { log, originOf: () => new URL(dashboard.publicUrl).origin });
  await site.register(signIn, dashboard);
  await site.register(async (inside) => {
    inside.addHook('onRequest', requireViewer(dashboard));
    for (const routes of [lists, items, buttons]) await inside.register(routes, dashboard);
  });
}

async function lists(site: FastifyInstance, { itemsFor, vitals }: Dashboard): Promise<void> {
  site.get('/', async (request, reply) => {
    const items = itemsFor(viewerOf(request));
    const [{ queues }, ...lanes] = await Promise.all([
      vitals.health(),
      ...LANES.map(async (lane) => ({ lane, ...(await items.list(lane, 0, ROWS_PER_LANE)) })),
    ]);
    const hasWorkers = queues.every(({ workers }) => workers > 0);
    return sendPage(reply, workPage(lanes, hasWorkers));
  });

  site.get('/lanes/:lane', async (request, reply) => {
    const { lane } = laneSchema.parse(request.params);
    const { page } = pageSchema.parse(request.query);
    const listed = await itemsFor(viewerOf(request)).list(lane, (page - 1) * PAGE_SIZE, PAGE_SIZE);
    if (request.headers.accept !== 'application/json') return sendPage(reply, lanePage(lane, listed, page));
    // An epic's outline can name issues in other repositories.
    return { total: listed.total, items: listed.items.map((item) => ({ ...item, epic: item.epic !== undefined })) };
  });

  site.get('/spend', async (request, reply) => {
    const items = itemsFor(viewerOf(request));
    const lanes = await Promise.all(LANES.map((lane) => items.list(lane, 0, PAGE_SIZE)));
    const recent = lanes.flatMap((lane) => lane.items);
    return sendPage(reply, spendPage(await vitals.spending(), recent));
  });

  site.get('/health', async (_request, reply) => sendPage(reply, healthPage(await vitals.health())));
}
