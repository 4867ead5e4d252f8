#!/usr/bin/env node
// Each command loads its own code, so that `--help` need not load a service.
import { readFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { NeedsPerson } from '../core/errors.js';
import { scrubStandardStreams } from './streams.js';

const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const USAGE_ERROR = 2;
const program = new Command('armature')
  .description(description)
  .version(version)
  .showHelpAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode && USAGE_ERROR));

const DRY_RUN = 'report each write, and send none';

function wholeNumber(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed.trim())) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return Number(typed);
}

function explainMissingSimulator(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  throw new NeedsPerson(
    "`armature demo` and `armature playground` are not in this installation: the service's image leaves out the " +
      'simulated GitHub. Run them from a checkout or the npm package.',
  );
}

function issueCommand(name: string, summary: string): Command {
  return program.command(name).description(summary).argument('<ref>', "owner/repo#12, alias#12 or the issue's URL");
}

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
  .command('doctor')
  .description('check the board, the repositories, the App and this machine')
  .addOption(
    new Option('--repo <owner/repo>', 'only show how this repository would be set up and verified').conflicts('fix'),
  )
  .option('--fix', 'add the missing label and statuses; no card is disturbed')
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (options) => (await import('./doctor.js')).doctor(options));

program
  .command('next')
  .description('show the next item that can start, and why it won')
  .option('--repo <owner/repo>', 'only from this repository')
  .option('--epic <ref>', "only from this epic's children")
  .option('--json', 'print JSON')
  .action(async (options) => (await import('./board.js')).next(options));

program
  .command('survey')
  .description("show the board's statuses, issues and repositories")
  .option('--repo <owner/repo>', "list only this repository's issues")
  .option('--status <name>', 'list only the issues with this status')
  .option('--limit <count>', 'list at most so many issues', wholeNumber)
  .option('--json', 'print JSON')
  .action(async (options) => (await import('./board.js')).survey(options));

issueCommand('epic', "show an epic's children as a tree, with their states and pull requests")
  .option('--json', 'print JSON')
  .action(async (ref, options) => (await import('./items.js')).epic(ref, options));

issueCommand('work', 'order the service to work an item or an epic')
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (ref, options) => (await import('./items.js')).work(ref, options));

issueCommand('explain', 'say why an item is or is not running')
  .option('--json', 'print JSON')
  .action(async (ref, options) => (await import('./items.js')).explain(ref, options));

issueCommand('logs', "show what an item's agents have done; run it beside the service")
  .option('-f, --follow', 'go on until the item is no longer waiting or working')
  .option('--json', 'print one JSON object for each line')
  .action(async (ref, options) => (await import('./items.js')).logs(ref, options));

program
  .command('plan')
  .description('file a superpowers plan as an epic, with one issue for each task')
  .argument('<file>', 'the plan, in Markdown')
  .option('--repo <owner/repo>', 'where to file it')
  .option('--dry-run', 'only show its tasks; this needs no credentials')
  .option('--json', 'print JSON')
  .action(async (file, options) => (await import('./plan.js')).plan(file, options));

program
  .command('mcp')
  .description('give a coding agent the board as MCP tools, over standard input and output')
  .option('--dry-run', DRY_RUN)
  .action(async (options) => (await import('../mcp/server.js')).serveMcp(version, options));

program
  .command('schema')
  .description('print the JSON Schema of .armature.json, for editors')
  .action(async () =>
    console.log(JSON.stringify((await import('../core/settings/parse.js')).settingsJsonSchema(), null, 2)),
  );

program
  .command('demo')
  .description('watch an epic become stacked pull requests, on a simulated GitHub')
  .addOption(sandboxOption())
  .action(async (options) => (await import('./demo.js').catch(explainMissingSimulator)).demo(options));

program
  .command('playground')
  .description('run a simulated GitHub, a Redis and the service, with a scripted agent')
  .option('--json', 'print how to reach it as one line of JSON')
  .option('--no-serve', 'leave the service for you to start')
  .option('--limits', "turn on GitHub's rate limits and Armature's pacing")
  .addOption(sandboxOption())
  .action(async (options) => (await import('./playground.js').catch(explainMissingSimulator)).playground(options));

scrubStandardStreams();
try {
  await program.parseAsync();
} catch (error) {
  console.error((await import('../app/operations/failures.js')).adviceOn(error) ?? error);
  process.exit(1);
}
