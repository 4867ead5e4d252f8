import { secrets } from '../core/secrets.js';

/** Removes secrets from standard output and standard error, whichever code or library writes to them. */
export function scrubStandardStreams(): void {
  scrubWrites(process.stdout, secrets.scrub);
  scrubWrites(process.stderr, secrets.scrubDiagnostic);
  // Node's own report of a crash would bypass the scrubbing.
  process.on('uncaughtException', (error) => {
    console.error(error);
    process.exit(1);
  });
}

function scrubWrites(stream: NodeJS.WriteStream, scrub: (text: string) => string): void {
  const { write } = stream;
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean =>
    Reflect.apply(write, stream, [typeof chunk === 'string' ? scrub(chunk) : chunk, ...rest]);
}
