// Runs the service's image as the compose file does, one web and one worker, until an item has its pull request.
import assert from 'node:assert/strict';
import { readFile, stat } from 'node:fs/promises';
import { execa } from 'execa';
import getPort from 'get-port';
import pRetry from 'p-retry';
import { startPlayground } from '../dist/playground/playground.js';

const [image] = process.argv.slice(2);
const socket = new URL(process.env.DOCKER_HOST).pathname;
const ground = await startPlayground({ sandbox: 'docker' });
const { PRIVATE_KEY_PATH, ARMATURE_DATA_DIR: _onTheHost, ...shared } = ground.env;
shared.PRIVATE_KEY = await readFile(PRIVATE_KEY_PATH, 'base64');
const containers = [];

async function start(role, own, options) {
  const env = { ...shared, ...own };
  const { stdout } = await execa(
    'docker',
    [
      ...['run', '--detach', '--network=host', '--read-only', '--tmpfs=/tmp', '--cap-drop=ALL', ...options],
      ...Object.keys(env).map((key) => `--env=${key}`),
      ...[image, 'serve', '--role', role],
    ],
    { env },
  );
  containers.push(stdout);
}

const eventually = (check) => pRetry(check, { retries: 240, minTimeout: 250, factor: 1 });

async function checkSimulatorIsLeftOut() {
  const run = execa({ reject: false });
  for (const command of ['demo', 'playground']) {
    const { exitCode, stderr } = await run`docker run --rm --network=none ${image} ${command}`;
    assert.match(stderr, /^`armature demo` and `armature playground` are not in this installation/);
    assert.equal(exitCode, 1);
  }
  const paths = ['dist/playground', 'node_modules/@octokit/graphql-schema', 'node_modules/js-redis-server'];
  assert.equal((await run`docker run --rm --network=none --entrypoint=ls ${image} -d ${paths}`).stdout, '');
}

try {
  await checkSimulatorIsLeftOut();
  await start('web', {}, []);
  await start('worker', { PORT: String(await getPort()), ARMATURE_BASE_IMAGE: process.env.ARMATURE_BASE_IMAGE }, [
    `--volume=${socket}:/var/run/docker.sock`,
    `--group-add=${(await stat(socket)).gid}`,
  ]);
  const headers = { authorization: `Bearer ${shared.ARMATURE_OPERATOR_TOKEN}` };
  const read = (path) => fetch(shared.ARMATURE_PUBLIC_URL + path, { headers }).then((response) => response.text());
  await eventually(async () => assert.match(await read('/metrics'), /queue_workers\{queue="work"\} 1/));

  const maintainer = ground.person('maintainer', ground.github.tokens.maintainer);
  await maintainer.createRepository('shop', { '.armature.json': '{"verify": ["true"]}' });
  const issue = await maintainer.fileIssue('shop', 'Say hello', '```sh implement\necho hello > hello.txt\n```');
  await maintainer.comment(issue, '/armature work');
  await eventually(async () => assert.equal((await maintainer.status(issue))?.state, 'review'));
  await eventually(async () => assert.match(await read('/items/acme/shop/1/diff'), /\+hello/));

  for (const container of containers) assert.notEqual((await execa`docker exec ${container} id -u`).stdout, '0');
  await execa`docker stop ${containers}`;
  assert.equal((await execa`docker wait ${containers}`).stdout, '0\n0');
  console.log('The image completed an item without root, and shut down cleanly.');
} catch (error) {
  for (const container of containers) await execa({ stdio: 'inherit' })`docker logs ${container}`;
  throw error;
} finally {
  await execa({ reject: false })`docker rm --force --volumes ${containers}`;
  await ground.close();
}
