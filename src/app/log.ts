import { type DestinationStream, pino } from 'pino';
import type { Log } from '../core/ports.js';
import type { Config } from './config/config.js';

const SECRET_VARIABLE = /(KEY|SECRET|TOKEN)$/;
const GITHUB_TOKEN = /\bgh[psuro]_[\w.-]{20,}/g;
/** Hiding a shorter one would hide ordinary words too. */
const MIN_SECRET_LENGTH = 8;

/** JSON lines. No code logs a secret, but a library's error may quote one, so every line is searched on its way out. */
export function createLog(config: Config, destination?: DestinationStream): Log {
  const secrets = [
    ...Object.entries(config).flatMap(([key, value]) => (SECRET_VARIABLE.test(key) && value ? String(value) : [])),
    config.REDIS_URL ? decodeURIComponent(new URL(config.REDIS_URL).password) : '',
  ]
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .map((secret) => JSON.stringify(secret).slice(1, -1));
  const streamWrite = (line: string): string =>
    secrets.reduce((text, secret) => text.replaceAll(secret, '[secret]'), line.replace(GITHUB_TOKEN, '[secret]'));
  return pino(
    { level: config.LOG_LEVEL, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite } },
    destination,
  );
}
