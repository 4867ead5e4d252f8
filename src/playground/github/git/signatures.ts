import { createHash } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runGit } from './run-git.js';

/** The file in a repository's directory that lists its verified commits, for the hook to read. */
export const VERIFIED_LIST = 'verified';

export interface SignedPayload {
  signature: string;
  payload: string;
  verified: boolean;
}

/** No cryptography: a commit is verified if it was signed here, and any other signature is by an unknown key. */
export class Signatures {
  readonly #byCommit = new Map<string, SignedPayload>();

  constructor(private readonly directory: string) {}

  of(oid: string): SignedPayload | undefined {
    return this.#byCommit.get(oid);
  }

  /** Returns the signed copy of a commit. The signature is GitHub's own unless one is given. */
  async sign(unsigned: string, given?: string): Promise<string> {
    const payload = (await runGit(this.directory, ['cat-file', 'commit', unsigned])).output.toString();
    const digest = createHash('sha256').update(payload).digest('base64');
    const signature = given ?? `-----BEGIN PGP SIGNATURE-----\n\n${digest}\n-----END PGP SIGNATURE-----\n`;
    const input = payload.replace('\n\n', () => `\ngpgsig ${signature.trimEnd().replaceAll('\n', '\n ')}\n\n`);
    const { output } = await runGit(this.directory, ['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
    const oid = output.toString().trim();
    const verified = given === undefined;
    if (verified) await appendFile(join(this.directory, VERIFIED_LIST), `${oid}\n`);
    this.#byCommit.set(oid, { signature, payload, verified });
    return oid;
  }
}
