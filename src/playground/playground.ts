// A simulated GitHub, a Redis, and the environment that points Armature at them.
import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { parse } from 'yaml';
import { startAnyRedis } from '../store/redis-server.js';
import { type Simulator, startSimulator } from './github/simulator.js';
import { Person } from './person.js';
import { ServiceProcess } from './service-process.js';

const PROJECT = new URL('../../', import.meta.url);
/** What the service needs of the user's environment. Their credentials are not among it. */
const PASSED_ON = /^(PATH|TMPDIR|NODE_OPTIONS|NODE_EXTRA_CA_CERTS|LOG_LEVEL|DOCKER_\w+|ARMATURE_BASE_IMAGE)$/;

export interface PlaygroundOptions {
  sandbox: 'docker' | 'process';
  limits?: boolean;
  /** Keeps every request and reply, for tests to check. */
  keepBodies?: boolean;
  /** Lays its URLs out as GitHub Enterprise Server does. */
  enterprise?: boolean;
}

export interface Playground {
  directory: string;
  github: Simulator;
  /** Everything that `armature serve` needs. */
  env: Record<string, string> & { PORT: string; REDIS_URL: string };
  /** Signs the maintainer in, by way of the simulated GitHub. */
  dashboard: string;
  /** False for the in-process stand-in. */
  redisIsDurable: boolean;
  person(login: string, token: string): Person;
  /** `log` is a file descriptor. */
  startService(log: number, overrides?: Record<string, string>, role?: 'web' | 'worker'): Promise<ServiceProcess>;
  close(): Promise<void>;
}

export async function startPlayground({
  sandbox,
  limits = false,
  ...simulation
}: PlaygroundOptions): Promise<Playground> {
  const directory = await mkdtemp(join(tmpdir(), 'armature-playground-'));
  const port = await getPort({ host: '127.0.0.1' });
  const address = `http://127.0.0.1:${port}`;
  const manifest = parse(await readFile(new URL('app.yml', PROJECT), 'utf8'));
  const [redis, github] = await Promise.all([
    startAnyRedis(join(directory, 'redis')),
    startSimulator({
      directory: join(directory, 'github'),
      webhookUrl: `${address}/api/github/webhooks`,
      callbackUrl: `${address}/auth/callback`,
      permissions: manifest.default_permissions,
      events: manifest.default_events,
      limits,
      ...simulation,
    }),
  ]);
  await writeFile(join(directory, 'app.pem'), github.app.privateKey, { mode: 0o600 });

  const env = {
    GITHUB_API_URL: github.api,
    REDIS_URL: redis.url,
    PORT: String(port),
    HOST: '127.0.0.1',
    APP_ID: String(github.app.id),
    PRIVATE_KEY_PATH: join(directory, 'app.pem'),
    WEBHOOK_SECRET: github.app.webhookSecret,
    GITHUB_CLIENT_ID: github.app.clientId,
    GITHUB_CLIENT_SECRET: github.app.clientSecret,
    ARMATURE_PUBLIC_URL: address,
    ARMATURE_OPERATOR_TOKEN: randomBytes(24).toString('hex'),
    ARMATURE_DATA_DIR: join(directory, 'data'),
    ARMATURE_BOARD: `github:${github.org}/${github.project}`,
    ARMATURE_AGENT: 'scripted',
    ARMATURE_SANDBOX: sandbox,
    ARMATURE_PACING: limits ? 'on' : 'off',
    ARMATURE_SWEEP_SECONDS: '20',
    ARMATURE_REVIEW_QUIET_SECONDS: '3',
  };
  const inherited = Object.entries(process.env).filter(([key]) => PASSED_ON.test(key));
  const services: ServiceProcess[] = [];

  return {
    directory,
    github,
    env,
    dashboard: `${address}/auth/github?login=maintainer`,
    redisIsDurable: redis.durable,
    person: (login, token) => new Person(github, login, token, directory),
    async startService(log, overrides, role): Promise<ServiceProcess> {
      const command = new URL('dist/cli/main.js', PROJECT);
      const whole = { ...Object.fromEntries(inherited), HOME: directory, ...env, ...overrides };
      const service = await ServiceProcess.start({ command, directory, env: whole, log, role });
      services.push(service);
      return service;
    },
    async close(): Promise<void> {
      await Promise.all(services.map((service) => service.stop()));
      await Promise.all([github.close(), redis.stop()]);
      await rm(directory, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
