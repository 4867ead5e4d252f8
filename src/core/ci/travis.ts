// Reads `.travis.yml`, which is all the CI that many older projects have.
import { z } from 'zod';
import type { ProjectFiles } from '../toolchains/project-files.js';
import { toolCalled } from '../toolchains/tools.js';
import { rangeOf } from '../toolchains/versions.js';
import type { Ci, CiJob } from './job.js';
import { nearestFirst } from './matrix.js';
import { serviceOf } from './services.js';
import { assignmentsIn } from './shell.js';
import { parseYamlFile, scalar } from './workflow-file.js';

const FROM = '.travis.yml';
/** Travis's databases ask for no password. */
const SERVICES: Record<string, { image: string; env?: Record<string, string> }> = {
  mongodb: { image: 'mongo' },
  redis: { image: 'redis' },
  'redis-server': { image: 'redis' },
  memcached: { image: 'memcached' },
  postgresql: { image: 'postgres', env: { POSTGRES_HOST_AUTH_METHOD: 'trust' } },
  mysql: { image: 'mysql', env: { MYSQL_ALLOW_EMPTY_PASSWORD: 'yes' } },
};

/** One value or a list. An encrypted value is an object, and is dropped. */
const list = z
  .unknown()
  .optional()
  .transform((value) => [value].flat().flatMap((each) => scalar.safeParse(each).data ?? []));
const travisSchema = z.looseObject({
  services: list,
  env: z
    .union([
      z.object({ global: list }).transform(({ global }) => global),
      list.transform((entries) => entries.slice(0, 1)),
    ])
    .default([]),
  before_install: list,
  install: list,
  before_script: list,
  script: list,
});

export async function readTravis(files: ProjectFiles, preferred: Record<string, string | undefined>): Promise<Ci> {
  const problems: string[] = [];
  const text = await files.read(FROM);
  const file = text && parseYamlFile(FROM, text, travisSchema, problems);
  if (!file) return { jobs: [], problems };

  const job: CiJob = {
    from: FROM,
    id: 'script',
    name: 'script',
    needs: [],
    env: Object.fromEntries(file.env.flatMap(assignmentsIn)),
    services: {},
    versions: {},
    steps: [...file.before_install, ...file.install, ...file.before_script, ...file.script].map((run) => ({
      run,
      directory: '.',
      env: {},
    })),
  };
  for (const name of file.services) {
    const service = SERVICES[name] && serviceOf(SERVICES[name], FROM);
    if (service) job.services[name] = service;
  }
  for (const [key, value] of Object.entries(file)) {
    const tool = toolCalled(key.replace('_', ''));
    if (!tool) continue;
    const [nearest] = nearestFirst(
      list.parse(value).map((version) => ({ [tool]: version })),
      preferred,
    );
    const range = rangeOf(tool, String(nearest?.[tool]));
    if (range) job.versions[tool] = { range, from: FROM };
  }
  return { jobs: [job], problems };
}
