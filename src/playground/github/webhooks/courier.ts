import { createHmac, randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { remember } from '../http/journal.js';
import type { Json } from '../json/accounts.js';
import type { World } from '../model/world.js';

const TIMEOUT = 10_000;

export interface Webhook {
  /** `X-GitHub-Delivery`, which a redelivery keeps. */
  readonly guid: string;
  readonly event: string;
  readonly action: string | undefined;
  readonly payload: Json;
  /** The status of each attempt, or 0 where nothing answered in time. */
  readonly attempts: number[];
}

/** One attempt at a webhook. */
export interface WebhookDelivery {
  readonly databaseId: number;
  readonly webhook: Webhook;
  readonly redelivery: boolean;
  readonly status: number;
  readonly at: number;
  readonly duration: number;
}

type Filter = (webhook: Webhook) => boolean;

/** Delivers webhooks one at a time, behind the request that caused them. Like GitHub, it never retries by itself. */
export class Courier {
  /** The webhooks that the App was due, whether or not they arrived. */
  readonly journal: Webhook[] = [];
  readonly deliveries: WebhookDelivery[] = [];
  /** How many milliseconds from now to send each copy of a new webhook. Unless set, there is one, sent at once. */
  delaysOf: ((webhook: Webhook) => number[]) | undefined;
  readonly #queue = pLimit(1);
  readonly #late = new Set<Promise<void>>();
  readonly #closing = new AbortController();
  #inFlight: AbortController | undefined;
  #held: Webhook[] = [];
  #holds: Filter = () => false;
  #drops: Filter = () => false;

  constructor(
    private readonly world: World,
    /** Where webhooks go. With none, they are only written in the journal. */
    public url: string | undefined,
    private readonly keepAll: boolean,
  ) {
    setMaxListeners(0, this.#closing.signal);
  }

  send(event: string, payload: Json): void {
    const action = typeof payload.action === 'string' ? payload.action : undefined;
    const webhook = { guid: randomUUID(), event, action, payload, attempts: [] };
    remember(this.journal, webhook, this.keepAll);
    if (this.#drops(webhook)) return;
    if (this.#holds(webhook)) this.#held.push(webhook);
    else for (const delay of this.delaysOf?.(webhook) ?? [0]) this.#sendAfter(delay, webhook);
  }

  /** Keeps back new webhooks until `resume`. */
  hold(which: Filter = () => true): void {
    this.#holds = which;
  }

  /** Loses new webhooks until `resume`. */
  drop(which: Filter = () => true): void {
    this.#drops = which;
  }

  /** Ends holding and dropping, and sends what was held, in the order that `arrange` gives. */
  resume(arrange: (held: Webhook[]) => Webhook[] = (held) => held): void {
    this.#holds = this.#drops = () => false;
    for (const webhook of arrange(this.#held.splice(0))) void this.redeliver(webhook);
  }

  redeliver(webhook: Webhook): Promise<void> {
    const { url } = this;
    return this.#queue(async () => {
      if (!url || this.#closing.signal.aborted) return;
      const { clock } = this.world;
      const { databaseId } = this.world.entity('Delivery');
      const at = clock.now();
      const status = await this.#post(url, webhook);
      const redelivery = webhook.attempts.push(status) > 1;
      remember(
        this.deliveries,
        { databaseId, webhook, redelivery, status, at, duration: clock.now() - at },
        this.keepAll,
      );
    });
  }

  /** Resolves when nothing is late, queued or on its way. */
  async idle(): Promise<void> {
    do await Promise.all([...this.#late, this.#queue(() => {})]);
    while (this.#queue.pendingCount + this.#late.size > 0);
  }

  close(): Promise<void> {
    this.#closing.abort();
    this.#inFlight?.abort();
    return this.idle();
  }

  #sendAfter(delay: number, webhook: Webhook): void {
    if (delay === 0) return void this.redeliver(webhook);
    const late = sleep(delay, undefined, { signal: this.#closing.signal })
      .then(
        () => this.redeliver(webhook),
        () => {},
      )
      .finally(() => this.#late.delete(late));
    this.#late.add(late);
  }

  async #post(url: string, { guid, event, payload }: Webhook): Promise<number> {
    const body = JSON.stringify(payload);
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'GitHub-Hookshot/simulated',
      'x-github-delivery': guid,
      'x-github-event': event,
      'x-github-hook-installation-target-id': String(this.world.app.id),
      'x-github-hook-installation-target-type': 'integration',
      'x-hub-signature-256': `sha256=${createHmac('sha256', this.world.app.webhookSecret).update(body).digest('hex')}`,
    };
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), TIMEOUT);
    this.#inFlight = attempt;
    try {
      const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal: attempt.signal });
      await response.arrayBuffer();
      return response.status;
    } catch {
      return 0;
    } finally {
      clearTimeout(timer);
    }
  }
}
