// Keeps the mirrors within a size. A mirror holds nothing that GitHub or Redis does not.
import { readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { openBare } from './bare.js';

const DAY_MS = 24 * 3_600_000;
/** Longer than any run, and than `Git.cached` caches an object id. Access times may lag by a day. */
const IDLE_MS = 3 * DAY_MS;

/** Empties idle mirrors, longest idle first, until all fit in `maxBytes`. Returns the bytes that remain. */
export async function trimMirrors(directory: string, maxBytes: number): Promise<number> {
  const mirrors = await Promise.all((await mirrorsIn(directory)).map(measure));
  let total = mirrors.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { path, bytes, usedAt } of mirrors.sort((one, other) => one.usedAt - other.usedAt)) {
    if (total <= maxBytes || Date.now() - usedAt < IDLE_MS) break;
    await empty(path);
    total -= bytes;
  }
  return total;
}

/** Also removes the leftovers of a process that was killed during `empty`. */
async function mirrorsIn(directory: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of (await readdir(directory, { withFileTypes: true }).catch(ifGone)) ?? []) {
    const path = join(directory, entry.name);
    if (path.endsWith('.git')) found.push(path);
    else if (path.endsWith('.git.discarded')) await rm(path, { recursive: true, force: true });
    else if (entry.isDirectory() && !path.endsWith('.unfinished')) found.push(...(await mirrorsIn(path)));
  }
  return found;
}

async function measure(path: string): Promise<{ path: string; bytes: number; usedAt: number }> {
  let [bytes, usedAt] = [0, 0];
  for (const name of await readdir(path, { recursive: true })) {
    const file = await stat(join(path, name)).catch(ifGone);
    if (!file?.isFile()) continue;
    bytes += file.size;
    usedAt = Math.max(usedAt, file.mtimeMs, file.atimeMs);
  }
  return { path, bytes, usedAt };
}

/** An empty repository takes its place, since whoever has opened the mirror may fetch into it again. */
async function empty(path: string): Promise<void> {
  const discarded = `${path}.discarded`;
  await rename(path, discarded);
  await openBare(path);
  await rm(discarded, { recursive: true, force: true });
}

function ifGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}
