import { z } from 'zod';
import { blameIdentity, retryWrite } from './transport/failures.js';
import type { Rest } from './transport/rest.js';
import type { Credentials } from './transport/transport.js';

/** Time enough for a slow clone or push, and for clocks that disagree. */
const MIN_LIFE_MS = 10 * 60_000;
/** As long as Octokit's own App authentication waits. */
const NEW_FOR_MS = 5000;

const tokenSchema = z.object({ token: z.string(), expires_at: z.string() });
type Token = z.infer<typeof tokenSchema>;

export class InstallationTokens implements Credentials {
  private current?: Token;
  private mintedAt = 0;
  private minting?: Promise<Token>;

  constructor(
    private readonly asApp: Rest,
    private readonly installationId: number,
  ) {}

  async token(rejected?: string): Promise<string> {
    const { current } = this;
    if (current && current.token !== rejected && Date.parse(current.expires_at) - Date.now() > MIN_LIFE_MS) {
      return current.token;
    }
    this.minting ??= this.mint().finally(() => {
      this.minting = undefined;
    });
    return (await this.minting).token;
  }

  isNew(token: string): boolean {
    return token === this.current?.token && Date.now() - this.mintedAt < NEW_FOR_MS;
  }

  private async mint(): Promise<Token> {
    const reply = await retryWrite(() =>
      this.asApp.write('POST /app/installations/{installation_id}/access_tokens', {
        installation_id: this.installationId,
      }),
    ).catch(blameIdentity(401));
    this.current = tokenSchema.parse(reply);
    this.mintedAt = Date.now();
    return this.current;
  }
}
