// Projects as teams have them, from label to pull request: the built service, real containers and a real PostgreSQL.
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Redis } from 'ioredis';
import { digestOf } from '../../src/core/digest.js';
import { connectToEngine } from '../../src/sandbox/docker/engine.js';
import { RETENTION_SECONDS } from '../../src/store/redis.js';
import { describeWithDocker, POSTGRES_IMAGE, removeImagesOf, testWithLocalImages } from '../support/docker.js';
import { eventually } from '../support/eventually.js';
import { REGISTRY_TOKEN, startRegistry } from '../support/registry.js';
import { type Issue, Repo, script, useStage, writes } from '../support/stage.js';

const SLOW = 240_000;
/** What no run adds to, a hundred do not. `BOUNDED_RUNS=100` shows it the long way. */
const RUNS = Number(process.env.BOUNDED_RUNS ?? 4);
const RUNS_PER_ROUND = Math.min(RUNS / 2, 10);

const SIZE_OF = { string: 'EXISTS', hash: 'HLEN', list: 'LLEN', set: 'SCARD', zset: 'ZCARD' };

/** The size of every key that does not expire in time. Those that are trimmed instead are checked here. */
async function lastingKeys(redis: Redis) {
  const sizes = {};
  for (const key of await redis.keys('*')) {
    const [life, type] = await Promise.all([redis.ttl(key), redis.type(key)]);
    if (life !== -1) expect(life).toBeLessThanOrEqual(RETENTION_SECONDS);
    // BullMQ trims to 100 events, in blocks of as many.
    else if (type === 'stream') expect(await redis.xlen(key)).toBeLessThanOrEqual(250);
    // The overview's own test shows that this lane forgets by age. BullMQ's markers come and go as its workers wake.
    else if (!/:lane:.*:finished$|:marker$/.test(key)) sizes[key] = await redis.call(SIZE_OF[type], key);
  }
  return sizes;
}

describeWithDocker('real projects', () => {
  let registry: Awaited<ReturnType<typeof startRegistry>>;
  beforeAll(async () => {
    registry = await startRegistry(['left', 'right']);
  });
  const stage = useStage({ sandbox: 'docker' }, () => ({
    npm_config_registry: registry.url,
    ARMATURE_PACKAGE_HOSTS: registry.listing,
    ARMATURE_IMAGE_CACHE_GB: '0.000001',
  }));
  const owner = () => digestOf(hostname(), stage.ground.env.ARMATURE_DATA_DIR);
  afterAll(async () => {
    registry.close();
    await removeImagesOf(owner());
  });

  async function labelled(repo: Repo, body: string) {
    const issue = await repo.issue('Do the thing', body);
    await issue.label();
    return issue;
  }

  /** Waits as long as building an image may take, yet fails at once on a stop. */
  async function handedBack(issue: Issue) {
    await eventually(async () => expect(await issue.state()).toMatch(/review|stopped/), SLOW);
    await issue.reaches('review', '', 1000);
  }

  test(
    'a Node project with no settings installs from a private registry, where its agent cannot publish',
    async () => {
      const files = { ...registry.project(['left'], { test: 'node check.js' }), 'check.js': "require('left');" };
      const repo = await stage.repository({}, files);
      const implement = `npm install right
        echo "require('right');" >>check.js
        npm publish --${registry.url.slice('http:'.length)}/:_authToken=mine 2>publish.txt || :
        cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline /dev/shm/* 2>/dev/null | tr '\\0' ' ' >seen.txt`;
      const issue = await labelled(repo, script({ implement }));

      await handedBack(issue);
      const pull = await issue.pull();
      const git = await repo.clone(pull.head.ref);
      expect(pull.files).toEqual(['check.js', 'package-lock.json', 'package.json', 'publish.txt', 'seen.txt']);
      expect(pull.body).toContain('npm test');
      expect(await git('show', 'HEAD:package-lock.json')).toContain(`${registry.url}/right/-/right-1.0.0.tgz`);
      expect(await git('show', 'HEAD:publish.txt')).toContain('403');
      expect(registry.requests.filter((request) => !request.startsWith('GET '))).toEqual([]);
      const seen = await git('show', 'HEAD:seen.txt');
      expect(seen).toContain(registry.url);
      expect(seen).not.toContain(REGISTRY_TOKEN);
    },
    SLOW,
  );

  testWithLocalImages(
    'a project in its own image tests against PostgreSQL, which is empty again for verify',
    async () => {
      const settings = {
        image: POSTGRES_IMAGE,
        services: { db: { image: POSTGRES_IMAGE, port: 5432, env: { POSTGRES_PASSWORD: 'pears' } } },
        env: { PGHOST: '127.0.0.1', PGUSER: 'postgres', PGPASSWORD: 'pears' },
        setup: ['psql -v ON_ERROR_STOP=1 -f schema.sql'],
        verify: [`test "$(psql -Atc 'select count(*) from fruit')" = "$(grep -c insert schema.sql)"`],
      };
      const repo = await stage.repository(settings, { 'schema.sql': 'create table fruit (name text);\n' });
      const implement = `psql -c "insert into fruit values ('left by the agent')"
        echo "insert into fruit values ('pear');" >>schema.sql
        claude --version && codex --version`;
      const issue = await labelled(repo, script({ implement }));

      await handedBack(issue);
      expect(await issue.pull()).toMatchObject({ files: ['schema.sql'], body: expect.stringContaining('psql') });
    },
    SLOW,
  );

  test('a stop names the host that was refused, even where the install went on without it', async () => {
    const fetch = 'npm view left --fetch-retries=0 --silent --registry https://packages.example.invalid';
    const swallowed = {
      setup: [`${fetch} || true`],
      lockFiles: ['README.md'],
      verify: ['echo It is not installed; false'],
    };
    const issues = await Promise.all(
      [{ setup: [fetch] }, swallowed].map(async (settings) => labelled(await stage.repository(settings), writes('a'))),
    );

    for (const issue of issues) {
      await issue.reaches('stopped');
      await eventually(async () =>
        expect((await issue.notices()).join()).toMatch(
          /stopped\. The sandbox lacks a download from `packages\.example\.invalid`.*ARMATURE_PACKAGE_HOSTS/,
        ),
      );
    }
  });

  test(
    'a run leaves no image, container or file behind, and nothing in Redis for good (field case 12)',
    async () => {
      const repo = new Repo(stage, `busy-${randomUUID()}`);
      const settings = {
        setup: ['cp deps.lock ~/installed'],
        lockFiles: ['deps.lock'],
        verify: ['test -e ~/installed'],
      };
      await stage.maintainer.createRepository(repo.name, { '.armature.json': JSON.stringify(settings) });
      const docker = await connectToEngine();
      const data = stage.ground.env.ARMATURE_DATA_DIR!;

      async function round(number: number) {
        await repo.push('main', { 'deps.lock': `${number}` });
        const bodies = Array.from({ length: RUNS_PER_ROUND }, (_, at) => writes(`${number}-${at}`));
        const issues = await Promise.all(bodies.map((body) => labelled(repo, body)));
        for (const issue of issues) await handedBack(issue);
        for (const issue of issues) await (await issue.pull()).merge();
        for (const issue of issues) await issue.reaches('done');
        await stage.quiet();
        await eventually(async () => {
          const containers = await docker.listContainers({ all: true });
          expect(containers.filter(({ Labels }) => Labels.item?.includes(repo.name))).toEqual([]);
        });
        const images = await docker.listImages({ filters: { label: [`armature.owner=${owner()}`] } });
        // What is inside a mirror is the repository's own history, and has a limit and a test of its own.
        const paths = readdirSync(data, { recursive: true, encoding: 'utf8' });
        const files = paths.filter((path) => !path.includes('.git/')).sort();
        return { images: images.length, files, lasting: await stage.withRedis(lastingKeys) };
      }

      const first = await round(1);
      expect(first.images).toBe(1);
      for (let number = 2; number <= RUNS / RUNS_PER_ROUND; number++) expect(await round(number)).toEqual(first);
    },
    (SLOW * RUNS) / 4,
  );
});
