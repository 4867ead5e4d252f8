// Builds the project and runs a long trial. Trials are named *.trial.ts, so `npm test` does not find them.
// Usage: npm run chaos [-- <options for Jest>], or npm run crash [-- <options for Jest>]
import { execa } from 'execa';

const words = process.argv.slice(2);
const [trials, options] = words[0] === 'crash' ? [['crash', 'late-writes'], words.slice(1)] : [['seeds'], words];
const patterns = trials.map((trial) => `--testMatch=**/chaos/${trial}.trial.ts`);

const run = execa({ cwd: new URL('../../', import.meta.url), stdio: 'inherit', reject: false });
const { failed } = await run`npm test --silent -- ${options} ${patterns}`;
if (failed) process.exitCode = 1;
