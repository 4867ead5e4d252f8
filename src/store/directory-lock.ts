// A lock that ends with its process, however that dies: the holder listens on a Unix socket in the directory.
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_BACKOFF_MS = 100;

export interface DirectoryLock {
  release(): Promise<void>;
}

/** Returns undefined while another process holds the lock. */
export async function lockDirectory(directory: string): Promise<DirectoryLock | undefined> {
  await mkdir(directory, { recursive: true, mode: 0o700 });
  // A socket's path may have only about 100 bytes, so the directory is reached through a short link.
  const scratch = await mkdtemp(join(tmpdir(), 'armature-'));
  const link = join(scratch, 'lock');
  try {
    await symlink(resolve(directory), link);
    while ((await listeningIn(link)).length === 0) {
      const name = randomBytes(6).toString('hex');
      const server = createServer((socket) => socket.destroy()).unref();
      await once(server.listen(join(link, name)), 'listening');
      const release = async (): Promise<void> => {
        server.close();
        await rm(join(directory, name), { force: true });
      };
      // Of two that start at once, at least one sees the other here. It steps back and looks again.
      if ((await listeningIn(link)).join() === name) return { release };
      await release();
      await sleep(randomInt(LONGEST_BACKOFF_MS));
    }
    return undefined;
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/** Lists the sockets whose processes are alive, and removes the others. */
async function listeningIn(directory: string): Promise<string[]> {
  const names: string[] = [];
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    if (!entry.isSocket()) continue;
    const path = join(directory, entry.name);
    const socket = connect(path);
    const isAlive = await once(socket, 'connect').then(
      () => true,
      ({ code }: NodeJS.ErrnoException) => !['ECONNREFUSED', 'ECONNRESET', 'ENOENT'].includes(code ?? ''),
    );
    socket.destroy();
    if (isAlive) names.push(entry.name);
    else await rm(path, { force: true });
  }
  return names;
}
