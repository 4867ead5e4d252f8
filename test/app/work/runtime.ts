// The work loop with real git, Redis and sandboxes. GitHub is a directory.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { scriptedAgent } from '../../../src/agents/scripted/agent.js';
import { Commits } from '../../../src/app/commits.js';
import type { WorkDeps } from '../../../src/app/work/run.js';
import { work } from '../../../src/app/work/work.js';
import { branchFor } from '../../../src/core/branches.js';
import type { Agent, AgentRequest, SandboxProvider } from '../../../src/core/ports.js';
import type { Ref } from '../../../src/core/refs.js';
import type { Assignment, Outcome } from '../../../src/core/run.js';
import type { Settings } from '../../../src/core/settings/settings.js';
import { createMirrors } from '../../../src/git/mirror.js';
import { PublicMirrors } from '../../../src/git/submodules.js';
import { Bundles } from '../../../src/store/bundles.js';
import { Files } from '../../../src/store/files.js';
import { Spend } from '../../../src/store/spend.js';
import { Threads } from '../../../src/store/threads.js';
import { startTestRedis } from '../../support/redis.js';
import { ProcessSandboxProvider } from '../../support/sandboxes.js';

export const log = { debug() {}, info() {}, warn() {}, error() {}, child: () => log };
export const block = (name: string, script: string) => `\`\`\`sh ${name}\n${script}\n\`\`\`\n`;

export function as<Kind extends string>(kind: Kind, result: Awaited<ReturnType<typeof work>>) {
  expect(result).toEqual(expect.objectContaining({ kind }));
  return result as Extract<Outcome | { kind: 'wait'; reason: string; waitMs: number }, { kind: Kind }>;
}

const SETTINGS: Settings = {
  verify: ['sh check.sh'],
  models: { implement: 'middle', review: 'careful', strong: 'strong' },
  triggers: { label: 'agent-ready', column: 'Agent Ready' },
  statuses: {},
  collisions: 'resolve',
  limits: { concurrency: 8, itemBudgetUsd: 10, epicBudgetUsd: 50, stepMinutes: 5, stallMinutes: 5 },
};
const FILES = { 'check.sh': 'for t in test/*.sh; do [ ! -f "$t" ] || sh -e "$t" || exit 1; done\n', 'a.txt': 'one\n' };

interface Options {
  files?: Record<string, string>;
  /** Shell that makes one more commit on the default branch, for what `files` cannot say. */
  history?: string;
  settings?: Partial<Settings>;
  agent?: Agent;
  sandbox?: SandboxProvider;
}

export function useRuntime() {
  let server: Awaited<ReturnType<typeof startTestRedis>>;
  let root: string;
  let items = 0;
  const closings: Promise<void>[] = [];
  beforeAll(async () => {
    server = await startTestRedis();
    root = mkdtempSync(join(tmpdir(), 'armature-work-'));
  });
  afterAll(async () => {
    await Promise.all(closings);
    await server.stop();
    rmSync(root, { recursive: true, force: true });
  });

  return (
    body: string,
    {
      files,
      history,
      settings,
      agent = scriptedAgent,
      sandbox: provider = new ProcessSandboxProvider({ log }),
    }: Options = {},
  ) => {
    const { redis } = server;
    const ref: Ref = `acme/shop#${++items}`;
    const origin = mkdtempSync(join(root, 'origin-'));
    const gitIn = (cwd: string, ...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', ...args], {
        cwd,
        env: { PATH: process.env.PATH },
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim();
    gitIn(origin, 'init', '-q', '-b', 'main');

    /** A person's commit on GitHub. */
    function commit(parent: string | undefined, contents: Record<string, string>, message = 'Change things') {
      if (parent) gitIn(origin, 'checkout', '-q', '-b', randomUUID(), parent);
      for (const [path, text] of Object.entries(contents)) {
        mkdirSync(dirname(join(origin, path)), { recursive: true });
        writeFileSync(join(origin, path), text);
      }
      gitIn(origin, 'add', '-A');
      gitIn(origin, 'commit', '-qm', message);
      return gitIn(origin, 'rev-parse', 'HEAD');
    }
    commit(undefined, { ...FILES, ...files });
    if (history) {
      execFileSync('sh', ['-ec', history], { cwd: origin, env: { PATH: process.env.PATH }, stdio: 'pipe' });
      gitIn(origin, 'commit', '-qm', 'Change more things');
    }
    const base = gitIn(origin, 'rev-parse', 'HEAD');
    const repository = { name: 'acme/shop', cloneUrl: origin, commit: base } as const;

    /** Workers share Redis and no disk. */
    function newDisk() {
      const identity = async () => ({ name: 'armature[bot]', email: 'bot@example.com' });
      const mirrors = createMirrors({ directory: mkdtempSync(join(root, 'mirrors-')), identity });
      return new Commits(mirrors, new Bundles(redis), async () => 'token');
    }

    const calls: AgentRequest<unknown>[] = [];
    const sandboxes: { step: string; closed: boolean }[] = [];
    const deps: WorkDeps = {
      agent: {
        run(request, sandbox) {
          calls.push(request);
          return agent.run(request, sandbox);
        },
      },
      sandboxes: {
        async open(spec) {
          const sandbox = await provider.open(spec);
          const record = { step: spec.labels.step!, closed: false };
          sandboxes.push(record);
          const close = () => {
            record.closed = true;
            closings.push(sandbox.close());
            return sandbox.close();
          };
          return { ...sandbox, close };
        },
      },
      commits: newDisk(),
      submodules: { publicMirrors: new PublicMirrors(mkdtempSync(join(root, 'public-'))), allowed: [] },
      files: new Files(redis),
      threads: new Threads(redis),
      spend: new Spend(redis),
      dailyBudgetUsd: 1000,
      log,
    };

    const assign = (overrides: Partial<Assignment> = {}): Assignment => ({
      item: ref,
      attempt: 1,
      runId: randomUUID(),
      task: { kind: 'build', base, despiteBaseline: false },
      brief: { item: { ref, title: 'Add a greeting', body }, comments: [], rulings: [], buildsOn: [] },
      repository,
      neighbours: [],
      settings: { ...SETTINGS, ...settings },
      accounts: { item: { ref, capUsd: 10, spentUsd: 0 } },
      ...overrides,
    });

    /** Takes the lease from whoever has it, as a worker does. */
    async function run(assignment = assign(), signal = new AbortController().signal) {
      const lease = { key: `lease:${ref}`, token: randomUUID(), signal };
      await redis.set(lease.key, lease.token);
      return work(assignment, lease, deps);
    }

    return {
      ref,
      base,
      repository,
      redis,
      deps,
      calls,
      sandboxes,
      commit,
      assign,
      run,
      newDisk,
      steps: () => calls.map(({ step }) => step),
      retry: (guidance?: string, overrides: Partial<Assignment> = {}) =>
        run(assign({ task: { kind: 'build', base, despiteBaseline: true, guidance }, ...overrides })),
      download: async (path?: `/files/${string}`) => String((await deps.files.read(path!))?.content),
      /** Runs git in GitHub's copy, which has a working tree. */
      onGitHub: (...args: string[]) => gitIn(origin, ...args),
      /** Puts a commit on the item's branch, as the reconcile loop does. */
      async push(head: string) {
        const { directory } = await newDisk().mirrorWith(repository, [head]);
        gitIn(directory, 'push', '-qf', origin, `${head}:refs/heads/${branchFor(ref, 'An earlier title', 1)}`);
      },
      /** Runs git on a worker that has seen none of the work. */
      async git(head: string, ...args: string[]) {
        return gitIn((await newDisk().mirrorWith(repository, [head])).directory, ...args);
      },
    };
  };
}

/** The scripted agent, except where `instead` returns a result. */
export function scriptedBut(instead: (...call: Parameters<Agent['run']>) => any): Agent {
  return { run: async (request, sandbox) => (await instead(request, sandbox)) ?? scriptedAgent.run(request, sandbox) };
}

export function reported(request: AgentRequest<unknown>, report: object, session?: string) {
  return { outcome: 'reported', report: request.report.parse(report), session: session && Buffer.from(session) };
}
