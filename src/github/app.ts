import { createAppAuth } from '@octokit/auth-app';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { NeedsPerson } from '../core/errors.js';
import type { Installation } from '../core/facts.js';
import type { Registration } from '../core/operations/app-findings.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import { GitHub, type GitHubOptions } from './client.js';
import { readRegistration } from './registration.js';
import { InstallationTokens, signJwt } from './tokens.js';
import { blameIdentity, tolerate } from './transport/failures.js';
import { Rest } from './transport/rest.js';
import type { Allowance } from './transport/throttle.js';
import { type Credentials, Transport } from './transport/transport.js';

const INSTALLATION_TTL_MS = 5 * 60_000;

/** In a dry run tokens are still minted, since reads need them. */
export interface GitHubAppOptions
  extends Pick<GitHubOptions, 'apiUrl' | 'rateLimiter' | 'log' | 'dryRun' | 'boardToken'> {
  appId: number | string;
  privateKey: string;
  onAllowance?: (allowance: Allowance & { installationId: number }) => void;
}

export interface GitHubApp {
  /** The App's bot as REST and webhooks spell it: `armature[bot]`. */
  login(): Promise<string>;
  /** Suspended ones are left out. */
  installations(): Promise<Installation[]>;
  installationFor(repo: RepoName): Promise<Installation | undefined>;
  client(installationId: number): GitHub;
  /** Commits with this author show as the App's. */
  commitIdentity(): Promise<{ name: string; email: string }>;
  /** How the App is set up on GitHub. */
  registration(): Promise<Registration>;
  /** With such a token a board may belong to a person, and those boards send no webhooks. */
  hasBoardToken: boolean;
}

const installationSchema = z
  .object({
    id: z.number(),
    // An enterprise has no login, and no repositories of its own.
    account: z.object({ login: z.string().optional() }).nullable(),
    created_at: z.string(),
    updated_at: z.string(),
    suspended_at: z.string().nullish(),
  })
  .transform(({ id, account, created_at, updated_at, suspended_at }): Installation | undefined =>
    account?.login && !suspended_at
      ? { id, owner: account.login, createdAt: created_at, updatedAt: updated_at }
      : undefined,
  );

export function createGitHubApp({ appId, privateKey, onAllowance, ...shared }: GitHubAppOptions): GitHubApp {
  const { apiUrl, log, boardToken } = shared;
  const credentials: Credentials = { token: () => signJwt(auth) };
  const transport = new Transport({ apiUrl, credentials, rateLimitKey: 'app', log });
  const auth = createAppAuth({ appId, privateKey, request: transport.request });
  const asApp = new Rest(transport);
  const clients = new Map<number, GitHub>();
  const known = new LRUCache<string, Installation>({ max: 10_000, ttl: INSTALLATION_TTL_MS });

  const login = cached(async (): Promise<string> => {
    const { slug } = await asApp.get('GET /app', {}, z.object({ slug: z.string() })).catch(blameIdentity(401, 404));
    return `${slug}[bot]`;
  });

  async function installations(): Promise<Installation[]> {
    const all = await asApp.list('GET /app/installations', {}, z.array(installationSchema));
    return all.filter((installation) => installation !== undefined);
  }

  async function installationFor(repo: RepoName): Promise<Installation | undefined> {
    const key = repo.toLowerCase();
    if (known.has(key)) return known.get(key);
    const found = await asApp
      .get('GET /repos/{owner}/{repo}/installation', splitRepo(repo), installationSchema)
      .catch(tolerate(404));
    known.set(key, found);
    return found;
  }

  function client(installationId: number): GitHub {
    const github =
      clients.get(installationId) ??
      new GitHub({
        ...shared,
        credentials: new InstallationTokens(auth, installationId),
        self: login,
        rateLimitKey: `installation-${installationId}`,
        log: log.child({ installationId }),
        onAllowance: (allowance) => onAllowance?.({ ...allowance, installationId }),
      });
    clients.set(installationId, github);
    return github;
  }

  const commitIdentity = cached(async (): Promise<{ name: string; email: string }> => {
    // The App's own JWT cannot look up users, not even its bot.
    const [name, [installation]] = await Promise.all([login(), installations()]);
    if (!installation) throw new NeedsPerson('The App is not installed anywhere. Install it on your organization.');
    const userSchema = z.object({ id: z.number(), html_url: z.string() });
    const bot = await client(installation.id).rest.get('GET /users/{username}', { username: name }, userSchema);
    return { name, email: `${bot.id}+${name}@users.noreply.${new URL(bot.html_url).hostname}` };
  });

  return {
    login,
    installations,
    installationFor,
    client,
    commitIdentity,
    registration: () => readRegistration(asApp),
    hasBoardToken: !!boardToken,
  };
}

/** Caches the first result of `read` that succeeds. */
function cached<Value>(read: () => Promise<Value>): () => Promise<Value> {
  let kept: Promise<Value> | undefined;
  return () => {
    kept ??= read().catch((error: unknown) => {
      kept = undefined;
      throw error;
    });
    return kept;
  };
}
