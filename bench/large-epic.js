// An epic of 100 children in four repositories, under GitHub's rate limits and on a simulated clock.
// It fails if GitHub refuses one request.   node bench/large-epic.js [children]
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startPlayground } from '../dist/playground/playground.js';

const size = Number(process.argv[2] ?? 100);
const repos = ['north', 'east', 'south', 'west'];
const ground = await startPlayground({ sandbox: 'process', limits: true, keepBodies: true });
const { github } = ground;
const clock = createServer(({ url }, response) => {
  github.clock.advance(Number(url.slice(1)));
  response.end();
});
await once(clock.listen(0, '127.0.0.1'), 'listening');

try {
  const maintainer = ground.person('maintainer', github.tokens.maintainer);
  for (const name of repos) await maintainer.createRepository(name, { 'README.md': name });
  const epic = await maintainer.fileIssue('north', 'Epic: a large one', '');
  const children = [];
  // Chains of five.
  for (let index = 0; index < size; index++) {
    const links = { parent: epic, blockedBy: index % 20 < 4 ? [] : [children[index - 4]] };
    const body = `\`\`\`sh implement\ntouch file-${index}\n\`\`\``;
    children.push(await maintainer.fileIssue(repos[index % 4], `Child ${index}`, body, links));
  }
  await ground.startService(openSync(join(ground.directory, 'service.log'), 'a'), {
    NODE_OPTIONS: `--import=${new URL('simulated-waiting.js', import.meta.url)}`,
    CLOCK_URL: `http://127.0.0.1:${clock.address().port}`,
    ARMATURE_SWEEP_SECONDS: '300',
  });

  const startedAt = Date.now();
  await maintainer.comment(epic, '/armature epic');
  while (['working', undefined].includes((await maintainer.status(epic))?.state)) await setTimeout(1000);

  const isRefusal = ({ status, reply }) =>
    status === 429 || /rate limit/i.test(reply?.message ?? reply?.errors?.[0]?.message ?? '');
  const { counted, createdContent } = github.counts();
  const figures = {
    'children in review': (await Promise.all(children.map((child) => maintainer.status(child)))).filter(
      ({ state }) => state === 'review',
    ).length,
    'rate-limit refusals': github.requests.filter(isRefusal).length,
    'counted requests per child': counted / size,
    'of which created content': createdContent / size,
    'simulated minutes': Math.round((github.clock.now() - startedAt) / 60_000),
    'real seconds': Math.round((Date.now() - startedAt) / 1000),
  };
  const perChild = {};
  for (const { method, route, operation } of github.requests.filter(
    (each) => each.counted && each.actor !== 'maintainer',
  )) {
    const name = operation ?? `${method} ${route}`;
    perChild[name] = (perChild[name] ?? 0) + 1;
  }
  console.table(Object.fromEntries(Object.entries(perChild).map(([name, count]) => [name, count / size])));
  console.table(figures);
  assert.deepEqual([figures['children in review'], figures['rate-limit refusals']], [size, 0]);
} finally {
  await ground.close();
  clock.close();
}
