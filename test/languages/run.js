// Builds the project, and takes a small project in each language to a pull request. Needs Docker and micromamba.
// Usage: npm run languages [-- <name>…], with the names of the files in ./projects
import { readdirSync } from 'node:fs';
import { execa } from 'execa';

const known = readdirSync(new URL('projects', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no project called ${unknown.join(' or ')}. Choose from ${known.join(', ')}.`);
  process.exit(2);
}

// With CI set, a missing engine is a failure and not a skipped trial.
const env = { CI: 'true', LANGUAGES: names.join(' ') };
const run = execa({ cwd: new URL('../../', import.meta.url), env, stdio: 'inherit', reject: false });
const { failed } = await run`npm test --silent -- --verbose --testMatch=**/languages/languages.trial.ts`;
if (failed) process.exitCode = 1;
