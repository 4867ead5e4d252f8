import { expect } from '@jest/globals';
import { TryLater } from '../../src/core/errors.js';
import { Gateway } from '../../src/gateway/gateway.js';
import { afterTest, mockModel, recordingLog, recordingMeter } from '../sandbox/helpers.js';
import type { Script } from '../support/mock-model.js';

export const dollars = (microdollars: number) => expect.closeTo(microdollars / 1e6, 9);

/** Starts gateways that have a key only for the provider of `usualPath`, and posts variations on `question` to them. */
export function gatewayFor(usualPath: string, question: object) {
  return async (
    script: Script = {},
    { budget = 20, metered = true, prices = {}, searchAllowed = false, searchPaid = false } = {},
  ) => {
    const model = await mockModel(() => script);
    const meter = recordingMeter(budget);
    const log = recordingLog();
    const crowd = { present: false, turnedAway: 0 };
    const reserve = async (usd: number) => {
      if (!crowd.present) return meter.reserve(usd);
      crowd.turnedAway++;
      throw new TryLater('Crowded', 10);
    };
    const spec = { labels: {}, repositories: {}, meter: metered ? { reserve, webSearch: searchPaid } : undefined };
    const providers = usualPath.startsWith('/openai')
      ? { openai: { ...model.provider, baseUrl: `${model.url}/v1`, prices } }
      : { anthropic: { ...model.provider, prices, webSearch: searchAllowed } };
    const gateway = new Gateway(spec, { log, ...providers });
    const url = await gateway.listen();
    afterTest(() => gateway.close());
    const post = (changes = {}, init: RequestInit = {}, path = usualPath) =>
      fetch(url + path, { method: 'POST', body: JSON.stringify({ ...question, ...changes }), ...init });
    const ask = async (...args: Parameters<typeof post>) => {
      const reply = await post(...args);
      return { status: reply.status, text: await reply.text() };
    };
    return { model, meter, crowd, log, post, ask };
  };
}
