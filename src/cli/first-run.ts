import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Variables } from '../app/config/environment.js';
import { createLog } from '../app/log.js';
import { Setup } from '../app/setup/setup.js';
import { createServer, listen } from '../server/server.js';
import { setupSite } from '../server/setup.js';
import { WEBHOOK_PATH } from '../server/webhooks.js';

/** Time for the browser to fetch the last page's script and style sheets. */
const LINGER_MS = 1500;

/** Serves the setup pages until they have saved a configuration. */
export async function firstRun(given: Variables): Promise<void> {
  const setup = new Setup(given);
  const key = randomBytes(24).toString('base64url');
  const log = createLog({ LOG_LEVEL: 'warn' });
  const server = createServer({ log, healthy: async () => true, ready: () => false });
  // Refusing deliveries would make a working webhook look broken. The first sweep finds whatever they announced.
  server.post(WEBHOOK_PATH, async (_request, reply) => reply.code(202).send({ ok: true }));
  const finished = new Promise<void>((onFinished) => server.register(setupSite, { setup, key, log, onFinished }));
  await listen(server, setup.basics);
  const address = given.ARMATURE_PUBLIC_URL
    ? setup.basics.ARMATURE_PUBLIC_URL
    : `http://localhost:${setup.basics.PORT}`;
  console.log(`Armature is not set up yet. Open this link, which works once:\n\n  ${address}/setup?key=${key}\n`);
  await finished;
  await sleep(LINGER_MS);
  await server.close();
}
