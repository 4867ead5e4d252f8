// Each stated limit at the usual size, at ten times that, and past the limit, in a process of its own with a small heap.
import { join } from 'node:path';
import { execa } from 'execa';
import { CASES } from '../limits/cases.js';

const HEAP_MB = 200;

export default async () => {
  const rows = [];
  for (const [name, { unit, usual, past }] of Object.entries(CASES)) {
    for (const size of [...(usual ? [usual, usual * 10] : []), ...(past ? [past] : [])]) {
      const script = join(import.meta.dirname, '../limits/run-case.js');
      const { stdout } = await execa(process.execPath, [`--max-old-space-size=${HEAP_MB}`, script, name, `${size}`]);
      const { ms, peakMb, refused } = JSON.parse(stdout);
      if (refused !== (size === past))
        throw new Error(`${name} was ${refused ? '' : 'not '}refused at ${size} ${unit}`);
      rows.push({
        measure: `${name}, ${size.toLocaleString('en')} ${unit}`,
        figure: `${refused ? 'refused in ' : ''}${Math.round(ms)} ms, ${Math.round(peakMb)} MB at peak`,
      });
    }
  }
  return rows;
};
