// Works out which tools a project's commands need, and at which versions.
import type { CiJob } from '../ci/job.js';
import { commandsReachedBy } from '../ci/package-scripts.js';
import { programOf } from '../ci/shell.js';
import type { ToolRequest } from '../environment.js';
import type { Package } from './packages.js';
import type { ProjectFiles } from './project-files.js';
import type { ProjectCommand } from './recipe.js';
import { BROWSER_DRIVERS, TOOLS, toolCalled, toolWith } from './tools.js';
import { pinnedVersion, requiredVersion } from './version-files.js';
import { rangeOf } from './versions.js';

const SETTINGS = '.armature.json';

interface ToolEvidence {
  /** The `tools` of `.armature.json`. */
  named: Record<string, string>;
  commands: ProjectCommand[];
  packages: Package[];
  /** The first that names a version decides. */
  jobs: CiJob[];
}

/** The settings outrank CI, which outranks a version file, since CI's version is known to work. */
export async function toolRequestsOf(evidence: ToolEvidence, files: ProjectFiles): Promise<ToolRequest[]> {
  const { packages, jobs } = evidence;
  const named = Object.entries(evidence.named).map(([written, version]): ToolRequest => {
    const name = toolCalled(written) ?? written;
    return { name, version: rangeOf(name, version), from: SETTINGS };
  });
  const needed = await neededTools(evidence, named, files);
  const directories = ['.', ...packages.map(({ directory }) => directory)];
  const inferred = await Promise.all(
    [...needed]
      .filter(([name]) => !named.some((request) => request.name === name))
      .map(async ([name, from]): Promise<ToolRequest> => {
        const required = await requiredVersion(name, files, directories);
        const pinned =
          jobs.find(({ versions }) => versions[name])?.versions[name] ??
          (await pinnedVersion(name, files, directories));
        return { name, version: pinned?.range, requires: required?.range, from: (pinned ?? required)?.from ?? from };
      }),
  );
  // Every sandbox has a Node of some version.
  return [...named, ...inferred].filter(({ name, version, requires }) => name !== 'node' || version || requires);
}

/** Returns each tool with the file that shows the need for it. */
async function neededTools(
  { commands, packages, jobs }: ToolEvidence,
  named: ToolRequest[],
  files: ProjectFiles,
): Promise<Map<string, string>> {
  const needed = new Map<string, string>();
  const need = (tool: string | undefined, from: string): void => {
    if (!tool || needed.has(tool)) return;
    needed.set(tool, from);
    for (const other of TOOLS[tool]?.needs ?? []) need(other, from);
  };
  const uses = [
    ...commands,
    // A project whose commands go through Make or a script of its own still needs the tools of its packages.
    ...packages.flatMap(({ setup, verify, manifest }) =>
      [...setup, ...verify].map((text) => ({ text, from: manifest })),
    ),
  ];
  for (const { text, from = SETTINGS } of uses) {
    // A program that is named by its path, such as `~/.uv/bin/uv`, is one that setup installed.
    const reached = (await commandsReachedBy(text, files)).filter(([program]) => !program?.includes('/bin/'));
    for (const words of reached) need(toolWith(programOf(words)), from);
  }
  for (const { name, from } of named) need(name, from);
  for (const { versions, from } of jobs) for (const tool of Object.keys(versions)) need(toolCalled(tool), from);
  for (const { manifest } of packages) {
    if (BROWSER_DRIVERS.test(dependencyLines((await files.read(manifest)) ?? ''))) need('chromium', manifest);
  }
  return needed;
}

/** A package's own description or keywords may name a browser driver that it does not use. */
function dependencyLines(manifest: string): string {
  return manifest.replace(/"?(description|keywords)"?\s*[:=]\s*(\[[^\]]*\]|".*)/g, '');
}
