// What the scenarios stand on: a playground, the built service as a process, and people who use GitHub's API.
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import type { FiledIssue, Person } from '../../src/playground/person.js';
import { type Playground, type PlaygroundOptions, startPlayground } from '../../src/playground/playground.js';
import type { ServiceProcess } from '../../src/playground/service-process.js';
import { keyOf } from '../../src/store/redis.js';
import { eventually } from './eventually.js';
import { assertConforms } from './openapi.js';

const GUARD = new URL('./loopback-only.js', import.meta.url).href;

type QueueName = 'control' | 'work';
type Blocks = Partial<Record<'implement' | 'review' | 'fix' | 'resolve', string>>;

/** An issue body that the scripted agent obeys. */
export function script(blocks: Blocks, prose = 'Please do this.') {
  return [prose, ...Object.entries(blocks).map(([role, lines]) => `\`\`\`sh ${role}\n${lines}\n\`\`\``)].join('\n\n');
}

export const writes = (name: string) => script({ implement: `echo ${name} > ${name}.txt` });

export class Stage {
  ground!: Playground;
  service!: ServiceProcess;
  maintainer!: Person;
  outsider!: Person;
  #env: Record<string, string> = {};
  #log = 0;
  #names = 0;
  /** Checked once each, since a test may empty Redis afterwards. */
  readonly #openedQueues = new Set<QueueName>();
  readonly #cleanUps: (() => Promise<unknown>)[] = [];

  /** Its repositories' names start with `prefix`, by which its containers can be told from other stages'. */
  constructor(readonly prefix = 'project') {}

  get github() {
    return this.ground.github;
  }

  get logText() {
    return readFileSync(join(this.ground.directory, 'service.log'), 'utf8');
  }

  async open(options: Partial<PlaygroundOptions>, env: Record<string, string>) {
    await this.set(options, env);
    await this.start();
  }

  /** All but the service. */
  async set(options: Partial<PlaygroundOptions>, env: Record<string, string>) {
    this.ground = await startPlayground({ sandbox: 'process', keepBodies: true, ...options });
    if (process.env.CI) expect(this.ground.redisIsDurable).toBe(true);
    this.maintainer = this.ground.person('maintainer', this.github.tokens.maintainer);
    this.outsider = this.ground.person('outsider', this.github.tokens.outsider);
    this.#log = openSync(join(this.ground.directory, 'service.log'), 'a');
    // Sweeps are off unless asked for, so that none can cover for a webhook that was mishandled.
    this.#env = {
      NODE_OPTIONS: `--import=${GUARD}`,
      ARMATURE_SWEEP_SECONDS: '3600',
      ARMATURE_REVIEW_QUIET_SECONDS: '0',
      ...env,
    };
  }

  async start(env: Record<string, string> = {}) {
    this.service = await this.ground.startService(this.#log, { ...this.#env, ...env }).catch((cause) => {
      throw new Error(this.logText, { cause });
    });
    return this.service;
  }

  onClose(cleanUp: () => Promise<unknown>) {
    this.#cleanUps.push(cleanUp);
  }

  async close() {
    await this.ground.close();
    await Promise.all(this.#cleanUps.map((cleanUp) => cleanUp()));
    closeSync(this.#log);
  }

  async withRedis<Result>(use: (redis: Redis) => Promise<Result>) {
    const redis = new Redis(this.ground.env.REDIS_URL);
    return use(redis).finally(() => redis.disconnect());
  }

  withQueue<Result>(name: QueueName, use: (queue: Queue, redis: Redis) => Promise<Result>) {
    return this.withRedis(async (redis) => {
      const queue = new Queue(name, { connection: redis, prefix: keyOf('queue'), skipMetasUpdate: true });
      // A misnamed queue would look idle, so it must be one that the service has opened.
      if (!this.#openedQueues.has(name)) expect(await queue.getVersion()).toBeTruthy();
      this.#openedQueues.add(name);
      return use(queue, redis).finally(() => queue.close());
    });
  }

  jobCounts(name: QueueName) {
    return this.withQueue(name, (queue) => queue.getJobCounts('active', 'delayed'));
  }

  /** Resolves once every webhook is delivered and no reconcile is running or waiting. */
  async quiet() {
    await this.withQueue('control', (queue, redis) =>
      eventually(async () => {
        await this.github.webhooks.idle();
        const inboxes = await redis.keys(keyOf('inbox', '*'));
        const { active, waiting } = await queue.getJobCounts('active', 'waiting');
        expect({ inboxes, active, waiting }).toEqual({ inboxes: [], active: 0, waiting: 0 });
      }),
    );
  }

  async repository(
    settings: object | string = { verify: ['test ! -e broken'] },
    files: Record<string, string> = {},
    isPrivate = false,
  ) {
    const name = `${this.prefix}-${++this.#names}`;
    const text = typeof settings === 'string' ? settings : JSON.stringify(settings);
    await this.maintainer.createRepository(
      name,
      { 'README.md': 'A project.\n', '.armature.json': text, ...files },
      isPrivate,
    );
    return new Repo(this, name);
  }

  /** The file that one of Armature's comments links to. */
  async download(markdown: string) {
    const response = await fetch(/\((http[^)]+\/files\/[^)]+)\)/.exec(markdown)![1]!, {
      headers: { authorization: `Bearer ${this.ground.env.ARMATURE_OPERATOR_TOKEN}` },
    });
    expect(response.headers.get('content-type')).toMatch(/^text\/plain/);
    return response.text();
  }

  /** Lets a test count the runs of a block, and hold it at a point. It needs the process sandbox. */
  probe() {
    const path = join(this.ground.directory, `probe-${++this.#names}`);
    const runs = () => (existsSync(path) ? readFileSync(path, 'utf8').length : 0);
    return {
      count: `printf x >> ${path}`,
      hold: `printf x >> ${path}; until [ -e ${path}.go ]; do sleep 0.05; done`,
      runs,
      reached: (times = 1) => eventually(() => expect(runs()).toBeGreaterThanOrEqual(times)),
      release: () => writeFileSync(`${path}.go`, ''),
    };
  }
}

/** One playground for a file or a `describe`. At the end, all that crossed the wire must fit GitHub's descriptions. */
export function useStage(options: Partial<PlaygroundOptions> = {}, env: () => Record<string, string> = () => ({})) {
  const stage = new Stage();
  beforeAll(() => stage.open(options, env()));
  afterAll(async () => {
    await stage.close();
    assertConforms(stage.github);
  });
  return stage;
}

export class Repo {
  readonly at: { owner: string; repo: string };

  constructor(
    readonly stage: Stage,
    readonly name: string,
  ) {
    this.at = { owner: stage.github.org, repo: name };
  }

  async issue(title: string, body: string, links: { parent?: Issue; blockedBy?: Issue[]; by?: Person } = {}) {
    return new Issue(this, await (links.by ?? this.stage.maintainer).fileIssue(this.name, title, body, links));
  }

  pulls(state: 'open' | 'all' = 'all') {
    return this.stage.maintainer.api.paginate('GET /repos/{owner}/{repo}/pulls', { ...this.at, state, per_page: 100 });
  }

  async clone(branch = 'main') {
    const { maintainer, ground } = this.stage;
    const directory = await mkdtemp(join(ground.directory, 'clone-'));
    await maintainer.git(directory, 'clone', '--branch', branch, await maintainer.cloneUrl(this.name), '.');
    return (...words: string[]) => maintainer.git(directory, ...words);
  }

  /** Commits as a person. */
  async push(branch: string, files: Record<string, string>, message = 'chore: a change by hand') {
    const git = await this.clone(branch);
    await this.stage.maintainer.commit(await git('rev-parse', '--show-toplevel'), files, message);
    await git('push');
  }

  async branches() {
    const refs = await this.stage.maintainer.git(
      '.',
      'ls-remote',
      '--heads',
      await this.stage.maintainer.cloneUrl(this.name),
    );
    return refs.split('\n').map((line) => line.split('refs/heads/')[1]);
  }
}

export class Issue implements FiledIssue {
  readonly ref: string;
  readonly id: number;
  readonly nodeId: string;
  readonly at: FiledIssue['at'];
  private readonly person: Person;

  constructor(
    readonly repo: Repo,
    filed: FiledIssue,
  ) {
    ({ ref: this.ref, id: this.id, nodeId: this.nodeId, at: this.at } = filed);
    this.person = repo.stage.maintainer;
  }

  label(name = 'agent-ready', by = this.person) {
    return by.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/labels', { ...this.at, labels: [name] });
  }

  unlabel(name = 'agent-ready') {
    return this.person.api.request('DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}', {
      ...this.at,
      name,
    });
  }

  say(body: string, by = this.person) {
    return by.comment(this, body);
  }

  edit(changes: { body?: string; state?: 'open' | 'closed' }, by = this.person) {
    return by.api.request('PATCH /repos/{owner}/{repo}/issues/{issue_number}', { ...this.at, ...changes });
  }

  async read() {
    return (await this.person.api.request('GET /repos/{owner}/{repo}/issues/{issue_number}', { ...this.at })).data;
  }

  async moveTo(status: string, by = this.person) {
    const { organization } = await by.api.graphql<any>(`{ organization(login: "acme") { projectV2(number: 1) {
      id field(name: "Status") { ... on ProjectV2SingleSelectField { id options { id name } } } } } }`);
    const { id: projectId, field } = organization.projectV2;
    const add = () =>
      by.api.graphql<any>(
        'mutation($input: AddProjectV2ItemByIdInput!) { addProjectV2ItemById(input: $input) { item { id } } }',
        { input: { projectId, contentId: this.nodeId } },
      );
    // The board's own workflow may get there first.
    const added = await add().catch(add);
    const value = { singleSelectOptionId: field.options.find(({ name }: any) => name === status).id };
    await by.api.graphql(
      'mutation($input: UpdateProjectV2ItemFieldValueInput!) { updateProjectV2ItemFieldValue(input: $input) { clientMutationId } }',
      { input: { projectId, itemId: added.addProjectV2ItemById.item.id, fieldId: field.id, value } },
    );
  }

  async column() {
    const { node } = await this.person.api.graphql<any>(
      `query($id: ID!) { node(id: $id) { ... on Issue { projectItems(first: 5) { nodes {
        fieldValueByName(name: "Status") { ... on ProjectV2ItemFieldSingleSelectValue { name } } } } } } }`,
      { id: this.nodeId },
    );
    return node.projectItems.nodes[0]?.fieldValueByName?.name;
  }

  /** All of Armature's comments. */
  heard() {
    return this.person.heardFromArmature(this);
  }

  /** Armature's comments besides the status comment. */
  async notices() {
    return (await this.heard()).filter((body) => !body.includes('armature:state='));
  }

  async state() {
    return (await this.person.status(this))?.state;
  }

  /** Waits for a state, and returns the status comment. */
  reaches(state: string, saying = '', timeoutMs?: number) {
    return eventually(async () => {
      const status = await this.person.status(this);
      if (status?.state === state && status.body.includes(saying)) return status.body;
      const log = this.repo.stage.logText
        .split('\n')
        .filter((line) => /"level":[45]0/.test(line) || !line.startsWith('{'));
      throw new Error(
        [`${this.ref} is not ${state} ${saying}`, ...(await this.heard()), ...log.slice(-4)].join('\n\n'),
      );
    }, timeoutMs);
  }

  async pulls() {
    return (await this.repo.pulls()).filter(({ head }) =>
      head.ref.startsWith(`armature/issue-${this.at.issue_number}-`),
    );
  }

  /** Its newest pull request. */
  async pull() {
    const [newest] = (await this.pulls()).sort((one, other) => other.number - one.number);
    if (!newest) throw new Error(`${this.ref} has no pull request`);
    const { api } = this.person;
    const at = { ...this.repo.at, pull_number: newest.number };
    const files = await api.paginate('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', at);
    return {
      ...newest,
      at,
      ref: `${at.owner}/${at.repo}#${newest.number}`,
      files: files.map(({ filename }) => filename).sort(),
      conversation: { at: { ...this.at, issue_number: newest.number } },
      merge: (merge_method: 'merge' | 'squash' | 'rebase' = 'squash') =>
        api.request('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge', { ...at, merge_method }),
      setState: (state: 'open' | 'closed') =>
        api.request('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', { ...at, state }),
      review: (
        event: 'REQUEST_CHANGES' | 'COMMENT',
        body: string,
        comments: { path: string; line: number; body: string }[] = [],
        by = this.person,
      ) => by.api.request('POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews', { ...at, event, body, comments }),
    };
  }

  /** Waits until its pull request is open and matches. */
  pullBecomes(expected: Record<string, unknown>) {
    return eventually(async () => {
      const pull = await this.pull();
      expect({ ...pull, base: pull.base.ref }).toMatchObject({ state: 'open', ...expected });
      return pull;
    });
  }
}
