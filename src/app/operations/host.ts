// What `doctor` checks on the machine that runs the service.
import which from 'which';
import { z } from 'zod';
import { messageOf } from '../../core/errors.js';
import { type Diagnostic, failure, ok, warning } from '../../core/operations/findings.js';
import { dockerStatus } from '../../sandbox/docker/image.js';
import { connectRedis, WEB_REDIS } from '../../store/redis.js';
import { missingAgentKeys } from '../config/agents.js';
import { readConfig } from '../config/config.js';
import type { Variables } from '../config/environment.js';
import { runtimeVariables } from '../config/runtime.js';
import { checked } from './checked.js';
import { SILENT } from './connection.js';

const PROVIDER_TIMEOUT_MS = 10_000;

const runtimeSchema = z.object(runtimeVariables);
type RuntimeVariables = z.infer<typeof runtimeSchema>;

/** `variables` may be incomplete: what is missing becomes a finding, and the rest is still checked. */
export async function diagnoseHost(variables: Variables): Promise<Diagnostic[]> {
  const runtime = runtimeSchema.safeParse(variables).data;
  const findings = await Promise.all([
    configurationFinding(variables),
    checked('Redis', () => redisFindings(variables)),
    runtime ? checked('Engine', () => engineFindings(runtime)) : [],
    runtime ? modelFindings(runtime, missingAgentKeys(variables)) : [],
  ]);
  return findings.flat();
}

function configurationFinding(variables: Variables): Diagnostic {
  try {
    readConfig(variables);
    return ok('Configuration', 'The service has all that it needs to start.');
  } catch (error) {
    return failure('Configuration', 'The service would not start.', 'Mend its variables.', {
      detail: messageOf(error),
    });
  }
}

async function redisFindings({ REDIS_URL }: Variables): Promise<Diagnostic[]> {
  if (!REDIS_URL) {
    const found = await Promise.all(['valkey-server', 'redis-server'].map((name) => which(name, { nothrow: true })));
    return found.some(Boolean)
      ? [ok('Redis', 'Armature starts its own, which is persistent.')]
      : [failure('Redis', 'There is none.', 'Install Valkey or Redis, or set `REDIS_URL`.')];
  }
  const redis = await connectRedis(REDIS_URL, WEB_REDIS, SILENT);
  // Hosted servers refuse CONFIG, but answer INFO.
  const info = await redis.info().finally(() => redis.disconnect());
  const findings = [
    !/^aof_enabled:1/m.test(info) &&
      warning(
        'Redis',
        'It keeps no append-only file, so a restart can lose unpublished steps.',
        'Set `appendonly yes`.',
      ),
    /^maxmemory_policy:(?!noeviction)/m.test(info) &&
      failure('Redis', 'It evicts keys when it is full, which loses jobs.', 'Set `maxmemory-policy noeviction`.'),
  ].filter((finding) => finding !== false);
  return findings.length > 0 ? findings : [ok('Redis', 'It is persistent, and evicts nothing.')];
}

async function engineFindings({
  ARMATURE_SANDBOX,
  ARMATURE_BASE_IMAGE: baseImage,
}: RuntimeVariables): Promise<Diagnostic[]> {
  if (ARMATURE_SANDBOX === 'process')
    return [ok('Engine', 'None is needed: the scripted agent runs as a plain process.')];
  const status = await dockerStatus({ baseImage });
  if (!status.engine) {
    const fix = 'Start Docker or Podman, or set `DOCKER_HOST`.';
    return [failure('Engine', 'No container engine answers.', fix, { detail: status.problem })];
  }
  return [
    ok('Engine', 'A container engine answers.'),
    status.imageBuilt
      ? ok('Image', 'The agent image is built.')
      : warning('Image', 'The agent image is not built yet.', '`armature serve` builds it as it starts.'),
  ];
}

async function modelFindings(runtime: RuntimeVariables, missing: string[]): Promise<Diagnostic[]> {
  const { ARMATURE_AGENT, ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL, OPENAI_API_KEY, OPENAI_BASE_URL } = runtime;
  if (ARMATURE_AGENT === 'scripted') return [ok('Model key', 'None is needed: the agent is scripted.')];
  const tries = [
    ANTHROPIC_API_KEY &&
      tryKey('ANTHROPIC_API_KEY', `${ANTHROPIC_BASE_URL}/v1/models`, {
        'x-api-key': ANTHROPIC_API_KEY,
        'anthropic-version': '2023-06-01',
      }),
    OPENAI_API_KEY &&
      tryKey('OPENAI_API_KEY', `${OPENAI_BASE_URL}/models`, { authorization: `Bearer ${OPENAI_API_KEY}` }),
  ];
  return [
    ...missing.map((key) =>
      failure('Model key', `\`${key}\` is not set.`, 'Set it, or choose another `ARMATURE_AGENT`.'),
    ),
    ...(await Promise.all(tries.flatMap((each) => each || []))),
  ];
}

/** Listing models costs nothing. A redirect is not followed, since it would take the key along. */
async function tryKey(name: string, url: string, headers: Record<string, string>): Promise<Diagnostic> {
  const signal = AbortSignal.timeout(PROVIDER_TIMEOUT_MS);
  const reply = await fetch(url, { headers, signal, redirect: 'manual' }).catch(() => undefined);
  await reply?.body?.cancel();
  const more = { detail: `${new URL(url).host} ${reply ? `answered ${reply.status}` : 'did not answer'}` };
  if (reply?.ok) return ok('Model key', `The provider accepts \`${name}\`.`);
  if (reply?.status === 401)
    return failure('Model key', `The provider refuses \`${name}\`.`, 'Set it to a key that is in force.', more);
  return warning(
    'Model key',
    `The provider did not confirm \`${name}\`.`,
    'Check its base URL, and the network.',
    more,
  );
}
