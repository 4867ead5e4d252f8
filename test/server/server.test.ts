import { expect, test } from '@jest/globals';
import { pino } from 'pino';
import { createServer } from '../../src/server/server.js';

test.each<[string, () => Promise<boolean>, number]>([
  ['passes', async () => true, 200],
  ['fails', async () => false, 503],
  ['throws', () => Promise.reject(new Error('Redis is away')), 503],
])('/healthz tells the truth when the check %s', async (_, healthy, expected) => {
  const server = createServer({ log: pino({ enabled: false }), healthy, ready: () => true });
  const { status } = await fetch(`${await server.listen({ host: '127.0.0.1', port: 0 })}/healthz`);
  await server.close();

  expect(status).toBe(expected);
});
