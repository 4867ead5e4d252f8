import { readLogs } from '../app/operations/logs.js';
import { printable } from '../core/text/characters.js';
import { colours, inColourOf, type Output } from './terminal.js';

export async function logs(ref: string, { follow = false, json }: Output & { follow?: boolean }): Promise<void> {
  for await (const event of readLogs(ref, follow)) {
    if (json) console.log(JSON.stringify(event));
    else if ('state' in event) console.log(inColourOf(event.state, `[${event.state}]`));
    else console.log('line' in event ? colours.dim(printable(event.line)) : `${printable(event.entry).trimEnd()}\n`);
  }
}
