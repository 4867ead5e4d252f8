import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach } from '@jest/globals';
import type { Ref, RepoName } from '../../../src/core/refs.js';
import { createGitHubApp } from '../../../src/github/app.js';
import { readIssues } from '../../../src/github/issues.js';
import { startSimulator } from '../../../src/playground/github/simulator.js';
import { Person } from '../../../src/playground/person.js';
import { assertConforms } from '../../support/openapi.js';
import { log } from './scripted-api.js';

export const BOT = 'armature[bot]';
export const ARMATURE = { login: 'armature', kind: 'armature' };
export const MAINTAINER = { login: 'maintainer', kind: 'person' };

/** A simulated GitHub for one test file, with `acme/web`. After each test, its traffic is checked against OpenAPI. */
export async function startAcme(files: Record<string, string> = { 'README.md': 'Web\n' }) {
  const directory = await mkdtemp(join(tmpdir(), 'armature-github-'));
  const simulator = await startSimulator({ directory, keepBodies: true });
  const person = (login: string, token: string) => new Person(simulator, login, token, directory);
  const maintainer = person('maintainer', simulator.tokens.maintainer);
  const newApp = () => createGitHubApp({ ...simulator.app, appId: simulator.app.id, apiUrl: simulator.api, log });
  const github = newApp().client(simulator.app.installationId);
  const repo: RepoName = 'acme/web';
  const clone = join(directory, 'clone');
  await maintainer.createRepository('web', files);
  await maintainer.git(directory, 'clone', await maintainer.cloneUrl('web'), clone);

  afterEach(() => {
    const requests = simulator.requests.splice(0).filter(({ actor }) => actor === BOT || actor === 'app');
    assertConforms({ requests, webhooks: { ...simulator.webhooks, journal: [] } });
  });
  afterAll(async () => {
    await simulator.close();
    await rm(directory, { recursive: true, force: true });
  });

  const git = (...words: string[]) => maintainer.git(clone, ...words);
  return {
    simulator,
    maintainer,
    outsider: person('outsider', simulator.tokens.outsider),
    newApp,
    github,
    repo,
    git,
    /** The maintainer's REST call to a path under the repository: `POST /issues`. */
    async call(route: string, body: object = {}): Promise<any> {
      return (await maintainer.api.request(route.replace(' ', ` /repos/${repo}`), { ...body })).data;
    },
    async file(title = 'Add a cart', { on = 'web', body = '', ...links }: any = {}) {
      const issue = await maintainer.fileIssue(on, title, body, links);
      return { ...issue, ref: issue.ref as Ref, number: issue.at.issue_number };
    },
    read: async (ref: Ref) => (await readIssues(github, [ref])).issues.get(ref)!,
    /** Pushes one commit on top of `from`, over whatever the branch held, and answers with it. */
    async push(branch: string, from = 'main') {
      await git('switch', '--force-create', branch, from);
      await maintainer.commit(clone, { [`${branch}.txt`]: `${Math.random()}\n` }, `Work on ${branch}`);
      await git('push', '--force', 'origin', branch);
      return git('rev-parse', 'HEAD');
    },
    /** The requests that Armature makes during `work`. */
    async during(work: () => Promise<unknown>) {
      const from = simulator.requests.length;
      await work();
      return simulator.requests.slice(from).filter(({ actor }) => actor === BOT);
    },
  };
}
