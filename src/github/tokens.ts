// The App's own credentials and its installations', from @octokit/auth-app.
import type { createAppAuth, InstallationAccessTokenAuthentication as Token } from '@octokit/auth-app';
import { messageOf, NeedsPerson } from '../core/errors.js';
import { blameIdentity, retryWrite } from './transport/failures.js';
import type { Credentials } from './transport/transport.js';

/** Long enough for a slow clone or push. The library's own cache would hand out a token with one minute left. */
const MIN_LIFE_MS = 10 * 60_000;
/** Octokit, too, allows a new token this long to reach all of GitHub's servers. */
const NEW_FOR_MS = 5000;

type AppAuth = ReturnType<typeof createAppAuth>;

export async function signJwt(auth: AppAuth): Promise<string> {
  try {
    return (await auth({ type: 'app' })).token;
  } catch (error) {
    throw new NeedsPerson(
      `The App's private key cannot sign. Use the whole .pem file from GitHub. ${messageOf(error)}`,
    );
  }
}

export class InstallationTokens implements Credentials {
  private current?: Token;
  private minting?: Promise<Token>;

  constructor(
    private readonly auth: AppAuth,
    private readonly installationId: number,
  ) {}

  async token(rejected?: string): Promise<string> {
    const { current } = this;
    if (current && current.token !== rejected && Date.parse(current.expiresAt) - Date.now() > MIN_LIFE_MS) {
      return current.token;
    }
    this.minting ??= this.mint().finally(() => {
      this.minting = undefined;
    });
    return (await this.minting).token;
  }

  isNew(token: string): boolean {
    return token === this.current?.token && Date.now() - Date.parse(this.current.createdAt) < NEW_FOR_MS;
  }

  private async mint(): Promise<Token> {
    const options = { type: 'installation', installationId: this.installationId, refresh: true } as const;
    this.current = await retryWrite(() => this.auth(options)).catch(blameIdentity(401));
    return this.current;
  }
}
