import type { FastifyInstance } from 'fastify';
import type { Ingress } from '../app/ingress.js';

/** A Fastify plugin that serves the patches and reports which comments link to. */
export async function files(server: FastifyInstance, { readFile }: Pick<Ingress, 'readFile'>): Promise<void> {
  server.get<{ Params: { secret: string; name: string } }>('/files/:secret/:name', async ({ params }, reply) => {
    const content = await readFile(`/files/${params.secret}/${params.name}`);
    if (!content) return reply.code(404).send({ error: 'There is no such file. Files are kept for 30 days.' });
    // An agent wrote it, so no browser may take it for a page.
    return reply.type('text/plain; charset=utf-8').header('x-content-type-options', 'nosniff').send(content);
  });
}
