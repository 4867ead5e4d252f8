import { type DestinationStream, destination, pino } from 'pino';
import type { Log } from '../core/ports.js';
import { scrubbedJson, secrets } from '../core/secrets.js';
import type { Config } from './config/config.js';

/** JSON lines. No code logs a secret, but a library's error may quote one, so every line is searched on its way out. */
export function createLog({ LOG_LEVEL }: Pick<Config, 'LOG_LEVEL'>, stream: DestinationStream = destination(1)): Log {
  const streamWrite = (line: string): string => `${scrubbedJson(JSON.parse(line), secrets.scrubDiagnostic)}\n`;
  return pino({ level: LOG_LEVEL, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite } }, stream);
}
