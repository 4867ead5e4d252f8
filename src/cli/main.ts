#!/usr/bin/env node
// Each command loads its own code, so that `--help` need not load a service.
import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { NeedsPerson } from '../core/errors.js';

const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const program = new Command('armature').description(description).version(version).showHelpAfterError();

const sandboxOption = (): Option =>
  new Option('--sandbox <kind>', 'where agents run (default: docker if an engine has the image)').choices([
    'docker',
    'process',
  ]);

program
  .command('serve')
  .description('run the service, configured by the environment and .env')
  .addOption(new Option('--role <role>', 'which part to run').choices(['all', 'web', 'worker']).default('all'))
  .action(async (options) => (await import('./serve.js')).serve(options));

program
  .command('plan')
  .description('file a superpowers plan as an epic, with one issue for each task')
  .argument('<file>', 'the plan, in Markdown')
  .option('--repo <owner/repo>', 'where to file it')
  .option('--dry-run', 'only show its tasks; this needs no credentials')
  .option('--json', 'print JSON')
  .action(async (file, options) => (await import('./plan.js')).plan(file, options));

program
  .command('demo')
  .description('watch an epic become stacked pull requests, on a simulated GitHub')
  .addOption(sandboxOption())
  .action(async (options) => (await import('./demo.js')).demo(options));

program
  .command('playground')
  .description('run a simulated GitHub, a Redis and the service, with a scripted agent')
  .option('--json', 'print how to reach it as one line of JSON')
  .option('--no-serve', 'leave the service for you to start')
  .option('--limits', "turn on GitHub's rate limits and Armature's pacing")
  .addOption(sandboxOption())
  .action(async (options) => (await import('./playground.js')).playground(options));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof NeedsPerson ? error.message : error);
  process.exit(1);
}
