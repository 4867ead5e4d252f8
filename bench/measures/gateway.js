// What the gateway adds to a model's first byte: the same requests go to a mock model directly and through it.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { pino } from 'pino';
import { Gateway } from '../../dist/gateway/gateway.js';
import { NODE } from '../../dist/sandbox/docker/container.js';
import { DockerSandboxProvider } from '../../dist/sandbox/docker/provider.js';
import { startAnyRedis } from '../../dist/store/redis-server.js';
import { Spend } from '../../dist/store/spend.js';
import { percentile } from '../rig.js';

const WARM_UP = 30;
const REQUESTS = 200;
const TARGET = '5 ms';
const CODE = 'const total = items.reduce((sum, { price }) => sum + price, 0); // "net" → gross\n'.repeat(28);
const REPLY = [
  { type: 'message_start', message: { usage: { input_tokens: 100, output_tokens: 1 } } },
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 20 } },
].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);

export default async function measure({ sandbox }) {
  const cleanups = [];
  try {
    const [modelUrl, meter] = [await startModel(cleanups), await startMeter(cleanups)];
    const spec = { labels: {}, repositories: {}, meter };
    const options = { log: pino({ level: 'silent' }), anthropic: { baseUrl: modelUrl, apiKey: 'unused' } };
    const gateway = new Gateway(spec, options);
    cleanups.push(() => gateway.close());
    const gatewayUrl = await gateway.listen();
    const ways = { 'on the worker': (body) => firstBytes(`${gatewayUrl}/anthropic`, body, WARM_UP, REQUESTS) };
    if (sandbox === 'docker') {
      const box = await new DockerSandboxProvider({
        log: options.log,
        openGateway: () => new Gateway(spec, options),
        baseImage: process.env.ARMATURE_BASE_IMAGE,
      }).open(spec);
      cleanups.push(box.close);
      ways['from a container'] = (body) => firstBytesIn(box, body);
    }

    const rows = [];
    for (const body of [conversation(1), conversation(190)]) {
      const direct = await firstBytes(modelUrl, body, WARM_UP, REQUESTS);
      for (const [way, time] of Object.entries(ways)) {
        const through = await time(body);
        rows.push({
          measure: `Delay added to a model's first byte, ${Math.round(Buffer.byteLength(body) / 1000)} KB, ${way}`,
          figure: spread((rank) => percentile(through, rank) - percentile(direct, 50)),
          baseline: `direct: ${spread((rank) => percentile(direct, rank))}`,
          target: TARGET,
        });
      }
    }
    return rows;
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
}

const spread = (at) => `median ${at(50).toFixed(1)} ms, p95 ${at(95).toFixed(1)} ms`;

/** An agent's conversation, in which each turn reads a file. */
function conversation(turns) {
  const messages = Array.from({ length: turns }, (_, turn) => [
    {
      role: 'assistant',
      content: [
        { type: 'text', text: 'I will read the next file.' },
        { type: 'tool_use', id: `call-${turn}`, name: 'Read', input: { file_path: `src/${turn}.js` } },
      ],
    },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: `call-${turn}`, content: CODE }] },
  ]).flat();
  const tools = [{ name: 'Read', input_schema: { type: 'object' } }];
  return JSON.stringify({ model: 'claude-sonnet-5', max_tokens: 32_000, stream: true, tools, messages });
}

/** The milliseconds until the first byte of each reply's body. It also runs in the container, so it stands alone. */
async function firstBytes(baseUrl, text, warmUp, requests) {
  const [{ request }, { once }] = [await import('node:http'), await import('node:events')];
  const body = Buffer.from(text);
  const times = [];
  while (times.length < warmUp + requests) {
    const sentAt = performance.now();
    const [reply] = await once(request(`${baseUrl}/v1/messages`, { method: 'POST' }).end(body), 'response');
    if (reply.statusCode !== 200) throw new Error(`${baseUrl} answered ${reply.statusCode}`);
    await once(
      reply.once('data', () => times.push(performance.now() - sentAt)),
      'end',
    );
  }
  return times.slice(warmUp);
}

async function firstBytesIn(box, body) {
  const call = `(${firstBytes})('${box.gatewayUrl}/anthropic', fs.readFileSync(0), ${WARM_UP}, ${REQUESTS})`;
  const script = `${call}.then((times) => console.log(JSON.stringify(times)))`;
  const { exitCode, stdout, tail } = await box.run([NODE, '--eval', script], { input: body });
  if (exitCode !== 0) throw new Error(tail);
  return JSON.parse(stdout);
}

/** Answers as soon as it has the whole request. */
async function startModel(cleanups) {
  const server = createServer(async (request, response) => {
    await once(request.resume(), 'end');
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(REPLY.join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** For a child of an epic, so that each request is counted against all three caps. */
async function startMeter(cleanups) {
  const directory = await mkdtemp(join(tmpdir(), 'armature-bench-'));
  cleanups.push(() => rm(directory, { recursive: true }));
  const server = await startAnyRedis(directory);
  cleanups.push(server.stop);
  if (!server.durable) throw new Error('This measure needs redis-server.');
  const redis = new Redis(server.url);
  cleanups.push(() => redis.disconnect());
  const account = (ref) => ({ ref, capUsd: 100, spentUsd: 0 });
  return new Spend(redis).meterFor({ item: account('acme/shop#2'), epic: account('acme/shop#1') }, 300);
}
