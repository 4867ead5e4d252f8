import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Dashboard } from '../app/dashboard/dashboard.js';
import { maySee, type SignedInPerson } from '../app/dashboard/viewers.js';
import { repoNameSchema } from '../core/refs.js';
import { itemSchema } from './items.js';
import { MAX_GUIDANCE_LENGTH } from './pages/item.js';
import { itemPath } from './pages/parts.js';
import { startPage } from './pages/work.js';
import { viewerOf } from './sign-in.js';
import { HttpRefusal, sendPage } from './site.js';

const orderSchema = itemSchema.extend({ command: z.enum(['stop', 'retry']) });
const guidanceSchema = z.object({ guidance: z.string().max(MAX_GUIDANCE_LENGTH).optional() });
const issueSchema = z.object({
  repo: repoNameSchema,
  title: z.string().trim().min(1).max(256),
  body: z.string().max(65_536),
});

/** A Fastify plugin: the routes behind the dashboard's buttons. */
export async function buttons(site: FastifyInstance, { itemsFor, commands }: Dashboard): Promise<void> {
  site.post('/items/:owner/:repo/:number/:command', async (request, reply) => {
    const { owner, repo, number, command } = orderSchema.parse(request.params);
    const { guidance } = guidanceSchema.parse(request.body ?? {});
    const person = personOf(request);
    const item = await itemsFor(person).find(`${owner}/${repo}`, number);
    if (!item) throw new HttpRefusal(404, 'There is no such item in your repositories.');
    await commands.give(person, item.summary.ref, command, guidance);
    return reply.redirect(itemPath(item.summary.ref), 303);
  });

  site.get('/start', async (request, reply) => sendPage(reply, startPage([...personOf(request).repositories].sort())));

  site.post('/start', async (request, reply) => {
    const { repo, title, body } = issueSchema.parse(request.body);
    const person = personOf(request);
    if (!maySee(person, repo)) throw new HttpRefusal(404, `${repo} is not one of your repositories.`);
    return reply.redirect(itemPath(await commands.fileAndWork(person, repo, title, body)), 303);
  });
}

function personOf(request: FastifyRequest): SignedInPerson {
  const viewer = viewerOf(request);
  if (viewer.kind === 'person') return viewer;
  throw new HttpRefusal(403, "An order is a person's comment, so the operator's token cannot give one.");
}
