// Who is looking, and what they may see.
import { createHash, timingSafeEqual } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { NeedsPerson } from '../../core/errors.js';
import type { Log } from '../../core/ports.js';
import type { RepoName } from '../../core/refs.js';
import type { GitHub } from '../../github/client.js';
import { clientForPerson, listWritableRepositories } from '../../github/person.js';
import { hasStatus } from '../../github/transport/failures.js';
import { authorizeUrl, type OAuthClient, redeemSignIn } from '../../github/web.js';
import type { Sessions } from '../../store/sessions.js';
import type { Config } from '../config/config.js';

export const CALLBACK_PATH = '/auth/callback';
/** How long a change of access takes to show. */
const ACCESS_TTL_MS = 15_000;

export interface SignedInPerson {
  kind: 'person';
  login: string;
  /** The repositories that they can write to. */
  repositories: ReadonlySet<RepoName>;
  /** A client that acts as this person. */
  github: GitHub;
}

/** The operator sees everything, but cannot give commands, because a command is a comment by a person. */
export type Viewer = SignedInPerson | { kind: 'operator' };

export function maySee(viewer: Viewer, repo: RepoName): boolean {
  return viewer.kind === 'operator' || viewer.repositories.has(repo);
}

export function isSameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

export class Viewers {
  private readonly people = new LRUCache<string, SignedInPerson, string>({
    max: 1000,
    ttl: ACCESS_TTL_MS,
    // The stale entry's client has the ETags, so asking again uses none of the person's rate limit.
    noDeleteOnStaleGet: true,
    fetchMethod: async (token, last, { context: login }) => {
      const github = last?.github ?? this.connect(token);
      const repositories = await listWritableRepositories(github);
      if (!repositories) throw new NeedsPerson(`${login} has no access to anything that this App is installed on.`);
      return { kind: 'person', login, github, repositories: new Set(repositories) };
    },
  });

  constructor(
    private readonly config: Config,
    private readonly sessions: Sessions,
    private readonly log: Log,
  ) {}

  signInUrl(state: string, login?: string): string {
    return authorizeUrl(this.client(), state, login);
  }

  /** Returns the secret of a new session. */
  async signIn(code: string): Promise<string> {
    const token = await redeemSignIn(this.client(), code);
    const login = await this.connect(token).self();
    await this.people.fetch(token, { context: login });
    this.log.info({ login }, 'signed in');
    return this.sessions.open({ login, token });
  }

  signOut(secret: string): Promise<void> {
    return this.sessions.close(secret);
  }

  async bySession(secret: string): Promise<Viewer | undefined> {
    const session = await this.sessions.read(secret);
    if (!session) return undefined;
    try {
      return await this.people.fetch(session.token, { context: session.login });
    } catch (error) {
      if (!hasStatus(error, 401) && !(error instanceof NeedsPerson)) throw error;
      await this.signOut(secret);
      return undefined;
    }
  }

  byToken(token: string): Viewer | undefined {
    const expected = this.config.ARMATURE_OPERATOR_TOKEN;
    return expected && isSameSecret(token, expected) ? { kind: 'operator' } : undefined;
  }

  private client(): OAuthClient {
    const { GITHUB_API_URL: apiUrl, GITHUB_CLIENT_ID: clientId, GITHUB_CLIENT_SECRET: clientSecret } = this.config;
    const callbackUrl = this.config.ARMATURE_PUBLIC_URL + CALLBACK_PATH;
    if (clientId && clientSecret) return { apiUrl, clientId, clientSecret, callbackUrl };
    throw new NeedsPerson(
      `Sign-in is not set up. Set GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET, and give the App the callback URL ${callbackUrl}.`,
    );
  }

  private connect(token: string): GitHub {
    const { GITHUB_API_URL: apiUrl, ARMATURE_DRY_RUN: dryRun } = this.config;
    return clientForPerson(token, { apiUrl, dryRun, log: this.log });
  }
}
