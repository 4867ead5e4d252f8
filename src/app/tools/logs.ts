// What an item's agents have shown. Transcripts are in Redis alone, so this runs beside the service.
import { setTimeout as sleep } from 'node:timers/promises';
import { NeedsPerson } from '../../core/errors.js';
import { isActive, type State } from '../../core/record/record.js';
import { linesAfter } from '../../core/tools/transcript.js';
import { Records } from '../../store/records.js';
import { connectRedis, IMPATIENT } from '../../store/redis.js';
import { Threads } from '../../store/threads.js';
import { setIn } from '../config/environment.js';
import { connectAsApp } from './as-app.js';
import { SILENT } from './connection.js';
import { findRedisUrl } from './host.js';
import { lookAt } from './look.js';
import { connectAsUser, serviceVariables } from './user.js';

const POLL_MS = 500;

export type LogEvent = { line: string } | { state: State };

/** The transcript so far, then the item's state. Following goes on for as long as it is waiting or working. */
export async function* readLogs(typed: string, follow: boolean): AsyncGenerator<LogEvent> {
  const variables = serviceVariables();
  const url = await findRedisUrl(variables ?? setIn(process.env));
  if (!url)
    throw new NeedsPerson("Transcripts are in the service's Redis. Run this beside the service, or set REDIS_URL.");
  const { item } = await lookAt(await (variables ? connectAsApp(variables) : connectAsUser()), typed, 'lineage');
  // An order that was only just given has no record yet.
  const isAwaited = item.orders.some(({ demands }) => demands.some(({ name }) => name === 'work' || name === 'retry'));
  if (item.record.state === 'idle' && !(follow && isAwaited)) {
    throw new NeedsPerson(`Armature has not worked ${item.ref}. \`armature explain ${item.ref}\` says why.`);
  }

  const redis = await connectRedis(url, IMPATIENT, SILENT);
  try {
    const [records, threads] = [new Records(redis), new Threads(redis)];
    let shown: { lines: string[]; state: State } = { lines: [], state: 'idle' };
    for (;;) {
      const record = (await records.read(item.ref))?.record ?? item.record;
      const lines = await threads.transcript(item.ref, record.attempt);
      for (const line of linesAfter(shown.lines, lines)) yield { line };
      if (record.state !== shown.state) yield { state: record.state };
      if (!follow || (record.state !== 'idle' && !isActive(record))) return;
      shown = { lines, state: record.state };
      await sleep(POLL_MS);
    }
  } finally {
    redis.disconnect();
  }
}
