import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { heading, tour } from '../playground/demo/tour.js';
import { type PlaygroundOptions, startPlayground } from '../playground/playground.js';
import { chooseSandbox } from './playground.js';
import { askedToStop } from './signals.js';

export async function demo(options: Partial<PlaygroundOptions>): Promise<void> {
  const startedAt = Date.now();
  const interrupted = new AbortController();
  const stopRequest = askedToStop().then(() => interrupted.abort());
  const sandbox = await chooseSandbox(options.sandbox);
  console.log('The GitHub in this demo is simulated and its agent is scripted: no account, model or network is used.');
  console.log(
    `Armature, git and the tests are real. Each item works in its own ${sandbox === 'docker' ? 'container' : 'temporary directory'}.`,
  );

  const ground = await startPlayground({ sandbox });
  const logPath = join(ground.directory, 'service.log');
  const log = await open(logPath, 'a');
  try {
    const service = await ground.startService(log.fd);
    const { api, org, tokens } = ground.github;
    const maintainer = ground.person('maintainer', tokens.maintainer);
    console.log(`\nWatch it on the dashboard: ${ground.dashboard}`);
    const death = service.exited.then(() => Promise.reject(new Error('The service ended')));
    await Promise.race([tour(maintainer, org, interrupted.signal), death]);

    heading(`That took ${Math.round((Date.now() - startedAt) / 1000)} s. To look for yourself while the demo runs:`);
    console.log(`  The dashboard: ${ground.dashboard}`);
    console.log(`  The epic, and from there its pull requests: ${api}/${org}/cart/issues/1`);
    console.log(`  git clone ${await maintainer.cloneUrl('cart')}`);
    console.log('  git -C cart log --graph --oneline --all');
    console.log(`  curl -H 'Authorization: Bearer ${tokens.maintainer}' ${api}/repos/${org}/cart/pulls\n`);
    console.log(
      process.stdout.isTTY ? 'Ctrl-C ends it.' : 'It ends now, since this is no terminal. On one it stays up.',
    );
    if (process.stdout.isTTY) await stopRequest;
  } catch (error) {
    if (interrupted.signal.aborted) return;
    console.error(await readFile(logPath, 'utf8'));
    throw error;
  } finally {
    await ground.close();
    await log.close();
  }
}
