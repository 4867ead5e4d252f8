import { type KeyObject, randomBytes } from 'node:crypto';
import { compactVerify } from 'jose';
import { z } from 'zod';
import { type Caller, permits } from '../model/access.js';
import { installationOf } from '../model/app.js';
import { Refusal, unprocessable } from '../model/refusal.js';
import type { App, Permissions, SimulatedAccount, SimulatedRepository } from '../model/types.js';
import type { World } from '../model/world.js';
import { Codes } from './codes.js';
import { parseJson, type RequestIdentity } from './exchange.js';

/** A person's agreement to sign in, on its way back to the App. */
interface Consent {
  person: SimulatedAccount;
  callback: string;
  challenge: string | undefined;
}

const HOUR = 3_600_000;
const MAX_JWT_SECONDS = 600;
const claimsSchema = z.object({ iss: z.coerce.string(), iat: z.int(), exp: z.int() }).partial();

export function unauthorized(message: string): never {
  throw new Refusal(401, message);
}

function random(): string {
  return randomBytes(18).toString('hex');
}

export class IssuedCredentials {
  readonly consents: Codes<Consent>;
  readonly registrations: Codes<App>;
  readonly #tokens = new Map<string, { caller: Caller; validFrom?: number; expiresAt: number }>();

  constructor(
    private readonly world: World,
    private readonly publicKey: KeyObject,
  ) {
    this.consents = new Codes(world.clock, HOUR / 6);
    this.registrations = new Codes(world.clock, HOUR);
  }

  /** A token that never expires. */
  issue(caller: Caller): string {
    const token = `${caller.grant ? 'ghs' : 'ghp'}_${random()}`;
    this.#tokens.set(token, { caller, expiresAt: Number.POSITIVE_INFINITY });
    return token;
  }

  /** An installation token, which may be narrower than the installation but never wider. */
  mint(
    repositories: SimulatedRepository[] | undefined,
    requested: Permissions = installationOf(this.world).permissions,
  ): { token: string; expiresAt: number; permissions: Permissions } {
    const { app, bot, clock, settings } = this.world;
    if (
      !Object.entries(requested).every(([scope, level]) =>
        permits(installationOf(this.world).permissions, scope, level),
      )
    ) {
      unprocessable('The permissions requested are not granted to this installation.');
    }
    const permissions: Permissions = { ...requested, metadata: 'read' };
    const covers = (repository: SimulatedRepository): boolean =>
      repository.installed && (repositories?.includes(repository) ?? true);
    const token = `ghs_${app.id}_${random()}.${random()}-${random()}.${random()}_${random()}`;
    const expiresAt = clock.now() + HOUR;
    const validFrom = clock.now() + settings.tokenLag;
    this.#tokens.set(token, { caller: { actor: bot, grant: { permissions, covers } }, validFrom, expiresAt });
    return { token, expiresAt, permissions };
  }

  /** A user-to-server token. */
  mintForPerson(actor: SimulatedAccount): { token: string; lifetime: number } {
    const { world } = this;
    const grant = {
      get permissions(): Permissions {
        return world.installation?.permissions ?? {};
      },
      covers: ({ installed }: SimulatedRepository): boolean => installed && world.installation !== undefined,
    };
    const token = `ghu_${random()}`;
    const lifetime = 8 * HOUR;
    this.#tokens.set(token, { caller: { actor, grant }, expiresAt: world.clock.now() + lifetime });
    return { token, lifetime };
  }

  /** Ends the life of every token that has one. */
  expire(): void {
    for (const [token, { expiresAt }] of this.#tokens) if (Number.isFinite(expiresAt)) this.#tokens.delete(token);
  }

  revoke(caller: Caller): void {
    for (const [token, held] of this.#tokens) if (held.caller === caller) this.#tokens.delete(token);
  }

  async identify(authorization: string | undefined): Promise<RequestIdentity> {
    if (!authorization) return null;
    const [, scheme = '', value = ''] = /^(bearer|token|basic) +(\S+)$/i.exec(authorization) ?? [];
    if (/^bearer$/i.test(scheme) && value.startsWith('eyJ')) return this.#verifyJwt(value);
    const [user = '', password] = /^basic$/i.test(scheme)
      ? Buffer.from(value, 'base64').toString().split(':')
      : [value];
    const held = this.#tokens.get(password || user);
    const now = this.world.clock.now();
    return held && (held.validFrom ?? now) <= now && now < held.expiresAt
      ? held.caller
      : unauthorized('Bad credentials');
  }

  /** JWTs are held to the real time, which their signer knows, so that moving the clock does not lock the App out. */
  async #verifyJwt(jwt: string): Promise<'app'> {
    const undecodable = (): never => unauthorized('A JSON web token could not be decoded');
    const { payload } = await compactVerify(jwt, this.publicKey, { algorithms: ['RS256'] }).catch(undecodable);
    const { iss, iat, exp } = claimsSchema.safeParse(parseJson(Buffer.from(payload))).data ?? undecodable();
    const { id, clientId } = this.world.app;
    const now = Date.now() / 1000;
    if (iss !== String(id) && iss !== clientId) undecodable();
    if (iat === undefined || iat > now + 1) {
      unauthorized("'Issued at' claim ('iat') must be an Integer representing the time that the assertion was issued");
    }
    if (exp === undefined || exp <= now) {
      unauthorized(
        "'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires",
      );
    }
    if (exp > now + MAX_JWT_SECONDS + 1) unauthorized("'Expiration time' claim ('exp') is too far in the future");
    return 'app';
  }
}
