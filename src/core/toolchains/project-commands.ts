// How a project is set up and verified: as its settings say, or else as its files suggest.
import type { Settings } from '../settings/settings.js';
import { node } from './node.js';
import { python } from './python.js';
import type { ProjectCommands, ProjectFiles } from './toolchain.js';

/** A project in several languages gets the commands of each. Make counts only where none of them has tests. */
export async function commandsFor(settings: Settings, files: ProjectFiles): Promise<ProjectCommands> {
  // Each returns nothing for a project that does not use it.
  const found = await Promise.all([node, python, go, rust].map((toolchain) => toolchain(files)));
  const tests = found.flatMap((commands) => commands?.verify ?? []);
  return {
    setup: settings.setup ?? found.flatMap((commands) => commands?.setup ?? []),
    verify: settings.verify ?? (tests.length > 0 ? tests : await makeTests(files)),
  };
}

async function go({ paths }: ProjectFiles): Promise<ProjectCommands | undefined> {
  return paths.includes('go.mod') ? { setup: ['go mod download'], verify: ['go test ./...'] } : undefined;
}

async function rust({ paths }: ProjectFiles): Promise<ProjectCommands | undefined> {
  return paths.includes('Cargo.toml') ? { setup: ['cargo fetch'], verify: ['cargo test --workspace'] } : undefined;
}

async function makeTests({ paths, read }: ProjectFiles): Promise<string[]> {
  const name = ['GNUmakefile', 'makefile', 'Makefile'].find((path) => paths.includes(path));
  const rules = [...((name && (await read(name))) ?? '').matchAll(/^([\w][\w ./-]*)::?(?![:=])/gm)];
  const targets = rules.flatMap(([, names = '']) => names.split(' '));
  const target = ['test', 'check'].find((each) => targets.includes(each));
  return target ? [`make ${target}`] : [];
}
