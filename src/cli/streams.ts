import { secrets } from '../core/secrets.js';

/** Whoever prints, a command, a library or the MCP server, prints through these two streams. */
export function scrubStandardStreams(): void {
  scrubWrites(process.stdout, secrets.scrub);
  scrubWrites(process.stderr, secrets.scrubDiagnostic);
  // Node's own report of a crash would go round them.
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
