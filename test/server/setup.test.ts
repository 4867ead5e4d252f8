// The first run of the built service, from an empty data directory.
import { mkdtemp, readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { type Playground, startPlayground } from '../../src/playground/playground.js';
import { describeWithBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { assertConforms } from '../support/openapi.js';
import { writes } from '../support/stage.js';
import { Visitor } from '../support/visitor.js';

const KEY = 'sk-dummy-0123456789';
let ground: Playground;
let dataDirectory: string;
let stop = async () => {};

beforeEach(async () => {
  ground = await startPlayground({ sandbox: 'process', keepBodies: true });
  dataDirectory = await mkdtemp(join(ground.directory, 'empty-'));
});
afterEach(async () => {
  await stop();
  await ground.close();
  assertConforms(ground.github);
});

/** With no App, key, board or public URL: only what leads it to the playground. */
async function serve() {
  await stop();
  const { GITHUB_API_URL, REDIS_URL, PORT, ARMATURE_AGENT, ARMATURE_SANDBOX, ARMATURE_PACING } = ground.env;
  const env = {
    ...{ GITHUB_API_URL, REDIS_URL, PORT, ARMATURE_AGENT, ARMATURE_SANDBOX, ARMATURE_PACING },
    PATH: process.env.PATH,
    HOME: ground.directory,
    NODE_OPTIONS: `--import=${new URL('../support/loopback-only.js', import.meta.url)}`,
    ARMATURE_DATA_DIR: dataDirectory,
  };
  const options = { cwd: ground.directory, env, extendEnv: false, reject: false, all: true };
  const service = execa(process.execPath, [resolve('dist/cli/main.js'), 'serve'], options);
  let output = '';
  service.all!.on('data', (chunk) => {
    output += chunk;
  });
  stop = async () => {
    service.kill();
    await service;
  };
  const link = await eventually(() => /(http\S+key=\S+)\s|"ready"/.exec(output)![1]);
  return { link, origin: `http://localhost:${PORT}`, output: () => output };
}

describeWithBrowser('in a browser', (newPage) => {
  test('setup leads from an empty data directory to a first pull request, and then is closed', async () => {
    const maintainer = ground.person('maintainer', ground.github.tokens.maintainer);
    await maintainer.createRepository('shop', { 'README.md': 'A shop.\n' });
    const page = await newPage();
    const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
    await page.goto((await serve()).link);

    await page.getByLabel('Organization').fill(' https://github.com/acme/ ');
    await press('Continue');
    await press('Create the App on GitHub');
    await page.waitForURL(/settings\/apps\/new/);
    await press(/create/i);
    await page.getByRole('heading', { name: 'Install the App' }).waitFor();

    // A restart loses nothing.
    const { link, origin, output } = await serve();
    await page.goto(link);
    await page.getByRole('link', { name: 'Install it on GitHub' }).click();
    await press(/install/i);
    await page.getByLabel('API key').fill(` ${KEY} `);
    await press('Save the key');
    await page.getByLabel('Board').selectOption({ label: 'Roadmap (acme/1)' });
    await press('Use this board');
    await press('Add what is missing');
    await page.getByRole('button', { name: 'Add what is missing' }).waitFor({ state: 'detached' });
    await press(/^Start Armature$/);

    await page.getByLabel('Description').fill(writes('first'));
    await press('File it and start');
    await page.getByRole('link', { name: 'Pull request #2' }).click();
    await page.getByText('Closes acme/shop#1').waitFor();

    const settingsPath = join(dataDirectory, 'settings.env');
    const settings = await readFile(settingsPath, 'utf8');
    expect((await stat(settingsPath)).mode & 0o777).toBe(0o600);
    expect((await readdir(dataDirectory)).filter((name) => name.startsWith('settings'))).toEqual(['settings.env']);
    expect(settings).toContain(`\nANTHROPIC_API_KEY=${KEY}\n`);
    expect(settings).toContain('\nARMATURE_BOARD=github:acme/1\n');
    for (const [, secret] of settings.matchAll(/(?:KEY|SECRET|TOKEN)=(.+)/g)) expect(output()).not.toContain(secret);
    expect((await page.goto(link))?.status()).toBe(404);

    expect((await serve()).link).toBeUndefined();
    expect((await page.goto(origin))?.status()).toBe(200);
  }, 120_000);
});

test('only the first browser to open the link gets in, and only its own forms and its own App count', async () => {
  const { link, origin } = await serve();
  const [owner, other] = [new Visitor(origin), new Visitor(origin)];
  const form = { organization: 'acme', publicUrl: 'https://armature.example.com/' };
  expect([(await other.get('/')).status, (await other.get('/setup?key=wrong')).status]).toEqual([401, 401]);
  expect([(await owner.get(link)).status, (await other.get(link)).status]).toEqual([200, 401]);
  expect((await other.post('/setup/app', form)).status).toBe(401);
  expect((await owner.post('/setup/app', form, { origin: 'https://example.com' })).status).toBe(403);
  expect((await owner.get('/setup/created?code=theirs&state=theirs')).status).toBe(403);
  expect((await owner.post('/setup/model', { agent: 'codex', key: `${KEY}\nHOST=0.0.0.0` })).status).toBe(400);
  expect((await owner.post('/setup/finish')).text).toContain('Create your GitHub App');

  const { text } = await owner.post('/setup/app', form);
  const manifest = JSON.parse(/name="manifest" value="(.*?)"/.exec(text)![1].replaceAll('&#34;', '"'));
  expect(manifest).toMatchObject({
    public: false,
    hook_attributes: { url: 'https://armature.example.com/api/github/webhooks', active: true },
    callback_urls: ['https://armature.example.com/auth/callback'],
    redirect_url: `${origin}/setup/created`,
  });
});
