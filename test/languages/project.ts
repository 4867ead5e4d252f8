// What a language's trial is made of, and the means to publish its dependencies.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import type { StandIn } from '../gateway/stand-in.js';

export type Files = Record<string, string | Buffer>;

export interface TrialProject {
  /** Its test is called "greets", and passes for as long as `source` says `Hello` and not `Goodbye`. */
  files: Record<string, string>;
  source: string;
  /** What the receipt must show. */
  verify: string;
  /** URLs that must have been fetched. */
  downloads: string[];
}

/** Publishes the project's dependencies at the stand-in. */
export type Publish = (hosts: StandIn) => Promise<TrialProject>;

export const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export const hash = (algorithm: string, content: string | Buffer, encoding: 'hex' | 'base64' = 'hex') =>
  createHash(algorithm).update(content).digest(encoding);

/** Git writes all three formats, so that nothing else has to be installed. */
export async function archive(format: 'zip' | 'tar' | 'tgz', files: Files, prefix = ''): Promise<Buffer> {
  const cwd = mkdtempSync(join(tmpdir(), 'armature-archive-'));
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), content);
    }
    const script = `git init -q && git add -Af && git archive --format=${format} --prefix=${prefix} $(git write-tree)`;
    const { stdout } = await execa('sh', ['-c', script], { cwd, encoding: 'buffer', stripFinalNewline: false });
    return Buffer.from(stdout);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function requireDebian(path: string, packages: string) {
  if (!existsSync(path))
    throw new Error(`The stand-in registry is filled from Debian. Run: apt-get install ${packages}`);
}
