// Runs the measures in bench/measures and prints their rows as one table. Each exports `async (options) => rows`.
//   npm run bench -- [--sandbox docker|process] [--delay <ms added to each GitHub call>] [measure…]
import { readdir } from 'node:fs/promises';
import { cpus, loadavg, totalmem } from 'node:os';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

const COLUMNS = { measure: 'Measure', figure: 'Figure', baseline: 'Baseline', target: 'Target' };
const MEASURES = new URL('measures/', import.meta.url);

const { values, positionals } = parseArgs({
  options: { sandbox: { type: 'string', default: 'docker' }, delay: { type: 'string', default: '0' } },
  allowPositionals: true,
});
const options = { sandbox: values.sandbox, delay: Number(values.delay) };
const known = (await readdir(MEASURES)).filter((file) => file.endsWith('.js')).map((file) => basename(file, '.js'));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) refuse(`There is no measure "${unknown}". There are: ${known.join(', ')}.`);
if (!['docker', 'process'].includes(options.sandbox)) refuse('--sandbox is "docker" or "process".');
if (!(options.delay >= 0)) refuse('--delay is a number of milliseconds.');

const [loadBefore] = loadavg();
const rows = [];
for (const name of positionals.length > 0 ? positionals : known) {
  const startedAt = Date.now();
  try {
    const { default: measure } = await import(new URL(`${name}.js`, MEASURES));
    rows.push(...(await measure(options)));
  } catch (error) {
    console.error(error);
    rows.push({ measure: name, figure: 'failed' });
    process.exitCode = 1;
  }
  console.error(`${name} took ${Math.round((Date.now() - startedAt) / 1000)} s`);
}

console.log(`
${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}
Load ${loadBefore.toFixed(1)} before and ${loadavg()[0].toFixed(1)} after, ${options.sandbox} sandbox, ${options.delay} ms added to each GitHub call

${markdownTable([COLUMNS, ...rows])}`);

function markdownTable(lines) {
  const columns = Object.keys(COLUMNS).map((key) => {
    const cells = lines.map((line) => line[key] ?? '');
    const width = Math.max(...cells.map(({ length }) => length));
    return cells.map((cell) => cell.padEnd(width)).toSpliced(1, 0, '-'.repeat(width));
  });
  return columns[0].map((_, at) => `| ${columns.map((cells) => cells[at]).join(' | ')} |`).join('\n');
}

function refuse(message) {
  console.error(message);
  process.exit(2);
}
