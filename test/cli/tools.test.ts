// The commands, beside a running service.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import Fastify from 'fastify';
import { SweepSchedule } from '../../src/store/sweep-schedule.js';
import { script, useStage, writes } from '../support/stage.js';
import { armature } from '../support/tools.js';

const stage = useStage();
const run = (words: string[], env = {}, cwd?: string) => armature(stage.ground, words, env, cwd);
/** As an operator would, with the service's variables and no token. */
const operate = (words: string[], env = {}) => run(words, { ...stage.ground.env, GITHUB_TOKEN: '', ...env });

test('a person orders an epic, follows it, and sees why each child is or is not running', async () => {
  const repo = await stage.repository({ alias: 'shop', humanLabel: 'legal', verify: ['true'] });
  const probe = stage.probe();
  const epic = await repo.issue('Epic: Checkout', 'All of it.');
  const base = await repo.issue('Base \x1b[2J', script({ implement: `${probe.hold}; echo a > a` }), { parent: epic });
  const top = await repo.issue('Top', writes('top'), { parent: epic, blockedBy: [base] });
  const terms = await repo.issue('Terms', 'Ask a lawyer.', { parent: epic });
  await terms.label('legal');
  await top.say('/armature work', stage.outsider);

  const [ignored, refused, dry] = await Promise.all([
    run(['explain', 'shop#3']),
    run(['work', 'shop#1'], { GITHUB_TOKEN: stage.github.tokens.outsider }),
    run(['work', 'shop#1', '--dry-run']),
  ]);
  expect(ignored.stdout).toMatch(/`outsider` gave the order `work`.*cannot write.*Blocked by acme\/project-1#2/s);
  expect(refused).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringContaining('`outsider` cannot write'),
  });
  expect(dry.stdout).toBe('Dry run, not sent: comment `/armature work` on acme/project-1#1');
  expect((await epic.read()).comments).toBe(0);

  expect((await run(['work', 'shop#1'])).exitCode).toBe(0);
  const following = operate(['logs', top.ref, '--follow']);
  await Promise.all([probe.reached(), top.reaches('waiting')]);
  const [waiting, leftOut] = await Promise.all([run(['explain', top.ref, '--json']), run(['explain', terms.ref])]);
  expect(JSON.parse(waiting.stdout)).toMatchObject({
    state: 'waiting',
    reasons: expect.arrayContaining([`Waiting for ${base.ref}.`]),
  });
  expect(leftOut.stdout).toMatch(/leaves it out\.\n {2}Needs a person: it is labelled `legal`/);

  probe.release();
  expect((await following).stdout).toMatch(/— Implement.*\[review\]$/s);
  await epic.reaches('review');
  expect((await run(['epic', 'shop#1'], { CI: 'true' })).stdout.split('\n').slice(0, 4)).toEqual([
    'acme/project-1#1 Epic: Checkout [review]',
    '├─ acme/project-1#2 Base [review] · open pull request acme/project-1#5',
    '│  └─ acme/project-1#3 Top [review] · draft pull request acme/project-1#6',
    '└─ acme/project-1#4 Terms [no status]',
  ]);
});

test('the service notes that webhooks arrive, which is what slows its sweeps', async () => {
  await (await (await stage.repository()).issue('Of no interest', '')).label('bug');
  await stage.quiet();

  expect((await stage.withRedis((redis) => new SweepSchedule(redis, false).read())).heardAt).toBeDefined();
});

test("a checkout finds its own board, and its `.env` cannot send a person's token elsewhere", async () => {
  const board = stage.github.addProject({ title: 'Own', statuses: ['Queue', 'Doing'] });
  const repo = await stage.repository({ board: `github:acme/${board}`, statuses: { todo: 'Queue' } });
  stage.github.seedCards([{ title: 'Mine', repository: repo.name, status: 'Queue' }], board);
  const checkout = await (await repo.clone())('rev-parse', '--show-toplevel');
  await writeFile(join(checkout, '.env'), `GITHUB_API_URL=${stage.github.api}/elsewhere`);
  await writeFile(join(checkout, 'settings.env'), `GITHUB_API_URL=${stage.github.api}`);

  const [next, survey] = await Promise.all([
    run(['next'], { ARMATURE_BOARD: '', GITHUB_API_URL: undefined, ARMATURE_DATA_DIR: checkout }, checkout),
    operate(['survey', '--repo', `acme/${repo.name}`], { ARMATURE_BOARD: '' }),
  ]);

  expect(next.stdout).toMatch(/#1 Mine\n.*Of 1 open issue in `Queue`/s);
  expect(survey.stdout).toContain(`Queue (todo) 1 issue\n  acme/${repo.name}#1 Mine`);
});

test('a mistake in the command exits with 2, and a refusal with 1 and no stack trace', async () => {
  const results = await Promise.all([
    run(['survey', '--limit', 'many']),
    run(['next'], { GITHUB_TOKEN: '' }),
    run(['next'], { GITHUB_TOKEN: stage.github.classicToken('maintainer', ['repo']) }),
  ]);

  expect(results).toMatchObject([
    { exitCode: 2, stderr: expect.stringContaining('whole number') },
    { exitCode: 1, stderr: 'Armature has no GitHub token. Run `gh auth login`, or set GITHUB_TOKEN.' },
    { exitCode: 1, stderr: expect.stringMatching(/gh auth refresh --scopes project`\.$/) },
  ]);
});

describe('doctor', () => {
  const provider = Fastify().get('/v1/models', (_, reply) => reply.code(401).send({}));
  afterAll(() => provider.close());

  test('--fix adds the label and the missing statuses in their places, and every card stays where it was', async () => {
    const board = stage.github.addProject({ title: 'Bare', statuses: ['Todo', 'Done'] });
    const repo = await stage.repository();
    stage.github.seedCards([{ title: 'Old', repository: repo.name, status: 'Done' }], board);
    const env = { ARMATURE_BOARD: `github:acme/${board}` };
    const before = stage.github.counts('maintainer').writes;

    const dry = await run(['doctor', '--fix', '--dry-run'], env);
    expect(dry.exitCode).toBe(1);
    expect(dry.stdout).toMatch(/not sent: add the status `In Progress`.*✗ Statuses .*nothing can be claimed/s);
    expect(stage.github.counts('maintainer').writes).toBe(before);

    const fixed = await run(['doctor', '--fix'], env);
    expect(fixed).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/label `agent-ready`.*All is well\.$/s) });
    const { statuses, items } = JSON.parse((await run(['survey', '--json'], env)).stdout);
    expect(statuses.map(({ name }: any) => name)).toEqual(['Todo', 'Agent Ready', 'In Progress', 'In Review', 'Done']);
    expect(items).toMatchObject([{ title: 'Old', status: 'Done' }]);
  });

  test('--repo shows what is inferred and from which file, and without it many repositories are not read', async () => {
    const ci = `on: pull_request
env: { TZ: UTC }
jobs:
  test:
    runs-on: ubuntu-latest
    services: { db: { image: 'postgres:17' } }
    steps:
      - run: npm ci
      - run: npm test
      - run: npm run test:live
        env: { KEY: '\${{ secrets.KEY }}' }`;
    const repo = await stage.repository(
      { env: { MODE: 'not shown' } },
      {
        '.nvmrc': '22',
        'package.json': JSON.stringify({ scripts: { test: 'node --test', 'test:live': 'node --test live' } }),
        '.github/workflows/ci.yml': ci,
        '.github/workflows/broken.yml': 'on: [',
      },
      true,
    );
    const bare = await stage.repository({}, { 'src/main.c': '' });
    await Promise.all([stage.repository(), stage.repository()]);

    const words = ['doctor', '--repo', `acme/${repo.name}`];
    const [person, app, unverified, missing] = await Promise.all([
      run(words),
      operate(words),
      run(['doctor', '--repo', `acme/${bare.name}`]),
      operate(['doctor', '--repo', 'acme/nothing']),
    ]);
    const inCi = 'from `.github/workflows/ci.yml`.';
    expect(person.stdout.split('\n').map((line) => line.trim())).toEqual([
      `✓ Build  acme/${repo.name} is worked with:`,
      'Tool: `node` `22`, from `.nvmrc`.',
      `Service: \`db\` is \`postgres:17\` on port 5432, ${inCi}`,
      `Variables: \`TZ\`, ${inCi}`,
      'Variables: `MODE`, from `.armature.json`.',
      `Setup: \`npm ci\`, ${inCi}`,
      `Verify: \`npm test\`, ${inCi}`,
      expect.stringMatching(/^Left out: `npm run test:live`, from .*ci.yml`. It .*secret/),
      expect.stringMatching(/^! Build .*broken.yml` could not be read/),
      'Fix: Mend that file.',
      '',
      '0 failures, 1 warning.',
    ]);
    expect(app.stdout).toBe(person.stdout);
    expect(unverified.stdout).toMatch(/! Build .*has code, but nothing to verify.*armature onboard/s);
    expect(missing).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('`acme/nothing` is not a repository'),
    });

    const readsOfFiles = () => stage.github.requests.filter(({ route }) => route.includes('/git/trees/')).length;
    const before = readsOfFiles();
    expect((await operate(['doctor'])).stdout).toContain('`armature doctor --repo <owner/repo>` shows');
    expect(readsOfFiles()).toBe(before);
  });

  test('gives each failure of the App and the machine with its fix, and shows no secret', async () => {
    await stage.service.stop();
    await (await (await stage.repository()).issue('Unheard', 'The service is down.')).label('bug');
    await stage.github.webhooks.idle();
    stage.github.setInstallation({
      permissions: { metadata: 'read', contents: 'read', issues: 'read', organization_projects: 'read' },
    });
    if (stage.ground.redisIsDurable)
      await stage.withRedis((redis) => redis.config('SET', 'maxmemory-policy', 'allkeys-lru'));

    const { exitCode, stdout } = await operate(['doctor', '--json'], {
      WEBHOOK_SECRET: '',
      ARMATURE_AGENT: 'claude-code',
      ANTHROPIC_API_KEY: 'sk-ant-revoked',
      ANTHROPIC_BASE_URL: await provider.listen({ host: '127.0.0.1', port: 0 }),
      ARMATURE_SANDBOX: 'docker',
      DOCKER_HOST: `unix://${stage.ground.directory}/no-engine.sock`,
    });

    const found = (check: string) => JSON.parse(stdout).findings.find((each: any) => each.check === check && each.fix);
    expect(exitCode).toBe(1);
    expect(found('Installation').says).toContain('`contents: write`');
    expect(found('Webhooks').says).toContain('not arriving');
    expect(found('Configuration').detail).toContain('WEBHOOK_SECRET is not set');
    expect(found('Engine').fix).toContain('DOCKER_HOST');
    expect(found('Model key').says).toBe('The provider refuses `ANTHROPIC_API_KEY`.');
    if (stage.ground.redisIsDurable) expect(found('Redis').fix).toContain('noeviction');
    expect(stdout).not.toContain('sk-ant-revoked');
  });
});

test("the JSON Schema takes what Armature takes, the plugin's files included, and refuses a mistyped key", async () => {
  const validate = new Ajv().compile(JSON.parse((await run(['schema'])).stdout));

  expect(validate({ $schema: './armature.schema.json', board: 'github:acme/1', limits: { itemBudgetUsd: 5 } })).toBe(
    true,
  );
  expect(validate({ board: { provider: 'github', owner: 'acme', number: 1 }, commit: { types: ['feat'] } })).toBe(true);
  expect([{ verfy: [] }, { verify: 'npm test' }, { concurrency: 0 }].map((file) => validate(file))).toEqual([
    false,
    false,
    false,
  ]);
});
