// What an item's agents have shown. Transcripts are in Redis alone, so this runs beside the service.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NeedsPerson } from '../../core/errors.js';
import { isAboutToStart } from '../../core/operations/explain.js';
import { linesAfter } from '../../core/operations/summary.js';
import { isActive, type State } from '../../core/record/record.js';
import { Records } from '../../store/records.js';
import { connectRedis, WEB_REDIS } from '../../store/redis.js';
import { Threads } from '../../store/threads.js';
import { serviceVariables } from '../config/checkout.js';
import { dataDirectory, setIn, type Variables } from '../config/environment.js';
import { connectAsApp } from './as-app.js';
import { SILENT } from './connection.js';
import { readItem } from './read.js';
import { connectAsUser } from './user.js';

const POLL_MS = 500;

/** A line of an agent's transcript, the thread's entry for a finished step, or the item's new state. */
export type LogEvent = { line: string } | { entry: string } | { state: State };

/** Yields all that there is so far. Following goes on until the item has no pending command, and is neither waiting nor working. */
export async function* readLogs(typed: string, follow: boolean): AsyncGenerator<LogEvent> {
  const variables = serviceVariables();
  const url = await findRedisUrl(variables ?? setIn(process.env));
  if (!url)
    throw new NeedsPerson("Transcripts are in the service's Redis. Run this beside the service, or set REDIS_URL.");
  const context = await (variables ? connectAsApp(variables) : connectAsUser());
  const { item, state } = await readItem(context, typed, 'ancestors');
  const isExpected = follow && isAboutToStart(item, state);
  if (item.desired.state === 'idle' && !isExpected) {
    throw new NeedsPerson(`Armature has not worked ${item.ref}. \`armature explain ${item.ref}\` says why.`);
  }

  const redis = await connectRedis(url, WEB_REDIS, SILENT);
  try {
    const [records, threads] = [new Records(redis), new Threads(redis)];
    let shown: { lines: string[]; entries: string[]; state?: State } = { lines: [], entries: [] };
    for (;;) {
      const desired = (await records.read(item.ref))?.record ?? item.desired;
      const entries = (await threads.history(item.ref, desired.attempt)).entries.map(({ markdown }) => markdown);
      const lines = await threads.transcript(item.ref, desired.attempt);
      for (const line of linesAfter(shown.lines, lines)) yield { line };
      for (const entry of linesAfter(shown.entries, entries)) yield { entry };
      if (desired.state !== shown.state) yield { state: desired.state };
      const isAhead = isActive(desired) || (isExpected && desired.revision === item.desired.revision);
      if (!follow || !isAhead) return;
      shown = { lines, entries, state: desired.state };
      await sleep(POLL_MS);
    }
  } finally {
    redis.disconnect();
  }
}

/** Returns `REDIS_URL`, or the URL of the Redis that the service last started for itself. */
async function findRedisUrl(variables: Variables): Promise<string | undefined> {
  const noted = join(dataDirectory(variables), 'redis', 'url');
  return variables.REDIS_URL ?? (existsSync(noted) ? readFile(noted, 'utf8') : undefined);
}
