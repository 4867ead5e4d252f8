import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Dashboard } from '../app/dashboard/dashboard.js';
import type { Vitals } from '../app/dashboard/vitals.js';
import { bearerTokenOf } from './sign-in.js';

type Sample = [labels: Record<string, string | number>, value: number];

/** Times every route of `server`, so call it before adding them. */
export function serveMetrics(server: FastifyInstance, { viewers, vitals }: Dashboard): void {
  const ownRegistry = new Registry();
  collectDefaultMetrics({ register: ownRegistry });
  const durations = new Histogram({
    name: 'armature_http_request_duration_seconds',
    help: 'How long this process took to answer, webhooks included.',
    labelNames: ['route', 'status'],
    registers: [ownRegistry],
  });
  server.addHook('onResponse', async ({ routeOptions }, { statusCode, elapsedTime }) => {
    durations.observe({ route: routeOptions.url ?? 'none', status: statusCode }, elapsedTime / 1000);
  });

  server.get('/metrics', async (request, reply) => {
    if (!viewers.byToken(bearerTokenOf(request) ?? ''))
      return reply.code(401).header('www-authenticate', 'Bearer').send({ error: "Send the operator's token." });
    const registry = Registry.merge([ownRegistry, await sharedRegistry(vitals)]);
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}

/** These figures come from Redis, so every process reports the same. */
async function sharedRegistry(vitals: Vitals): Promise<Registry> {
  const [{ queues, allowances }, { days, dailyBudgetUsd }, counts] = await Promise.all([
    vitals.health(),
    vitals.spending(),
    vitals.counts(),
  ]);
  const registry = new Registry();
  const gauge = (name: string, help: string, samples: Sample[]): void => {
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    const metric = new Gauge({ name: `armature_${name}`, help, labelNames, registers: [registry] });
    for (const [labels, value] of samples) metric.set(labels, value);
  };
  const ofAllowances = (field: 'limit' | 'remaining'): Sample[] =>
    allowances.map((each) => [{ installation: each.installationId, resource: each.resource }, each[field]]);
  const jobs = queues.flatMap((queue) =>
    (['active', 'waiting', 'delayed'] as const).map((state): Sample => [{ queue: queue.name, state }, queue[state]]),
  );
  const items = counts.map(({ lane, count }): Sample => [{ lane }, count]);
  const workers = queues.map(({ name, workers }): Sample => [{ queue: name }, workers]);

  gauge('items', 'Issues in each lane of the dashboard.', items);
  gauge('queue_jobs', 'Jobs in each queue.', jobs);
  gauge('queue_workers', 'Processes that take jobs from each queue.', workers);
  gauge('spend_today_dollars', 'Model spend since midnight UTC.', [[{}, days.at(-1)?.usd ?? 0]]);
  gauge('daily_budget_dollars', 'The most that a day may cost.', [[{}, dailyBudgetUsd]]);
  if (allowances.length > 0) {
    gauge('github_allowance_remaining', "What is left of GitHub's rate limit.", ofAllowances('remaining'));
    gauge('github_allowance_limit', "GitHub's rate limit.", ofAllowances('limit'));
  }
  return registry;
}
