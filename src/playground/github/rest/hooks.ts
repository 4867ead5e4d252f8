// The App's view of its own webhook.
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import type { Json } from '../json/accounts.js';
import { notFound } from '../model/refusal.js';
import { timestamp, type World } from '../model/world.js';
import type { Courier, WebhookDelivery } from '../webhooks/courier.js';
import { type Call, ok, type Routes } from './call.js';

const filter = z.object({ status: z.enum(['success', 'failure']).optional() });
const source = z.object({ repository: z.object({ id: z.int() }) });

/** An App whose webhook is not active has none to ask about. */
function activeCourier(call: Call): Courier {
  call.requireApp();
  const { courier } = call.services;
  return courier.url ? courier : notFound();
}

/** A delivery that nothing answered has the status 0. */
function outcomeOf({ settings }: World, { status }: WebhookDelivery): 'success' | 'failure' | undefined {
  if (status >= 400 || (status === 0 && settings.listUnansweredAsFailed)) return 'failure';
  return status >= 200 ? 'success' : undefined;
}

function deliveryJson(
  { app }: World,
  { databaseId, webhook, status, redelivery, at, duration }: WebhookDelivery,
): Json {
  const answered = status < 300 ? STATUS_CODES[200] : `Invalid HTTP Response: ${status}`;
  return {
    id: databaseId,
    guid: webhook.guid,
    delivered_at: timestamp(at),
    redelivery,
    duration: duration / 1000,
    status: status === 0 ? 'failed to connect to host' : answered,
    status_code: status,
    event: webhook.event,
    action: webhook.action ?? null,
    installation_id: app.installationId,
    repository_id: source.safeParse(webhook.payload).data?.repository.id ?? null,
    throttled_at: null,
  };
}

export const hookRoutes: Routes = {
  'GET /app/hook/config': (call) =>
    ok({ url: activeCourier(call).url, content_type: 'json', insecure_ssl: '0', secret: '********' }),
  'GET /app/hook/deliveries': (call) => {
    const { deliveries } = activeCourier(call);
    const { status } = call.query(filter);
    const matching = deliveries.filter((delivery) => !status || outcomeOf(call.world, delivery) === status);
    return call.pageByCursor(matching.reverse(), 'cursor', deliveryJson);
  },
  'POST /app/hook/deliveries/{delivery_id}/attempts': (call) => {
    const courier = activeCourier(call);
    const { webhook } = courier.deliveries.find((each) => each.databaseId === call.number('delivery_id')) ?? notFound();
    void courier.redeliver(webhook);
    return { status: 202, json: {} };
  },
};
