// The baseline: Probot's own middleware, with a handler that queues each whole payload in BullMQ.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { createNodeMiddleware, Probot } from 'probot';

const { APP_ID, PRIVATE_KEY_PATH, WEBHOOK_SECRET, REDIS_URL, PORT } = process.env;
const queue = new Queue('webhooks', { connection: new Redis(REDIS_URL) });
const probot = new Probot({
  appId: APP_ID,
  privateKey: readFileSync(PRIVATE_KEY_PATH, 'utf8'),
  secret: WEBHOOK_SECRET,
});
const app = (robot) => robot.onAny(({ id, name, payload }) => queue.add(name, payload, { jobId: id }));

createServer(await createNodeMiddleware(app, { probot })).listen(PORT, '127.0.0.1', () => process.send('ready'));
process.on('disconnect', () => process.exit());
