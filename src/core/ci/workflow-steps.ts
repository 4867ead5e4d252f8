// Reads the steps of one workflow job: its scripts, its local actions, and the tools and services that it sets up.
import posix from 'node:path/posix';
import { managerOf, scriptsOf } from '../toolchains/node.js';
import type { ProjectFiles } from '../toolchains/project-files.js';
import { TOOLS, toolCalled } from '../toolchains/tools.js';
import { versionInFile } from '../toolchains/version-files.js';
import { rangeOf } from '../toolchains/versions.js';
import { type Contexts, holds, interpolate, isKnown, SECRET, UNKNOWN, valueIn } from './expressions.js';
import type { CiJob } from './job.js';
import { RELEASE } from './purposes.js';
import { serviceOf } from './services.js';
import { actionSchema, type DeclaredInputs, parseYamlFile, type WorkflowStep } from './workflow-file.js';

type Variables = Record<string, string>;
type RunOptions = Pick<WorkflowStep, 'shell' | 'working-directory'>;

const MAX_ACTION_DEPTH = 4;
const MAX_STEPS = 300;
const SETS_VARIABLE = /^\s*echo ["']?(\w+)=([^"'$`\n]*?)["']? *>> *"?\$\{?GITHUB_ENV\b/gm;
const ADDS_TO_PATH = /^\s*echo "?([^"'`\n]+?)"? *>> *"?\$\{?GITHUB_PATH\b/gm;
/** A file that an action names in a variable, or one of the runner's variables that a sandbox does not have. */
const RUNNERS_OWN =
  /(?:^|[\s;&])(?:source|\.) "?\$\{?(\w+)\}?"?(?:\s|$)|\$\{?(GITHUB_(?!ACTIONS|WORKSPACE|ENV|OUTPUT|PATH|STEP_SUMMARY)\w+)/gm;
/** Actions that start a service, each with its image and the input that holds the image's tag. */
const SERVICE_ACTIONS = new Map([
  ['supercharge/mongodb-github-action', ['mongo', 'mongodb-version']],
  ['supercharge/redis-github-action', ['redis', 'redis-version']],
]);
/** An action with such a name checks the code, so the receipt should say that Armature did not run it. */
const CHECKING_ACTION = /lint|pre-commit|clippy|prettier|ruff|black|cypress|(?<!la)test(?!-report)/i;

export class StepReader {
  #stepsRead = 0;
  #path: string[] = [];

  /** `env` also holds the variables whose values only the real CI has. */
  constructor(
    private readonly job: CiJob,
    private readonly env: Variables,
    private readonly files: ProjectFiles,
    private readonly problems: string[],
  ) {}

  /** A job in an official image, such as `python:3.13-slim`, names its version that way. */
  takeImage(image: string): void {
    const [, name = '', tag = ''] = /([\w-]+):([\d.]+)[^/]*$/.exec(image) ?? [];
    this.#takeVersion(toolCalled(name), tag);
  }

  /** Its text is out of reach, but what it is asked to run is often named in its inputs, as scripts of the package. */
  async takeForeignWorkflow(uses: string, inputs: Record<string, unknown>): Promise<void> {
    const scripts = await scriptsOf(this.files);
    const words = Object.entries(inputs).flatMap(([key, value]) =>
      value === true ? key : String(value).split(/[^\w:-]+/),
    );
    const run = uses.replace(/@.*/, '');
    if (RELEASE.test([run, ...Object.keys(inputs)].join(' '))) return;
    const manager = await managerOf(this.files);
    this.job.steps.push({
      run,
      directory: '.',
      env: {},
      obstacle: 'is a workflow of another repository, which could not be read',
    });
    for (const script of new Set(words.filter((word) => Object.hasOwn(scripts, word)))) {
      this.job.steps.push({ run: `${manager} run ${script}`, directory: '.', env: {} });
    }
  }

  async takeSteps(steps: WorkflowStep[], outer: Contexts, defaults: RunOptions, depth = 0): Promise<void> {
    for (const step of steps) {
      if (++this.#stepsRead > MAX_STEPS) return;
      const own = interpolateAll(step.env, { ...outer, env: this.env });
      const contexts = { ...outer, env: { ...this.env, ...own } };
      if (!holds(step.if, contexts) || !isRequired(step, contexts)) continue;
      if (step.uses) await this.#takeAction(step.uses, step.with, contexts, depth);
      else this.#takeScript({ ...defaults, ...step }, own, contexts);
    }
  }

  #takeScript(step: WorkflowStep, variables: Variables, contexts: Contexts): void {
    const { shell = '', 'working-directory': written = '.' } = step;
    const { script, own } = inlined(interpolate(step.run ?? '', contexts).trim(), variables, step.env);
    const directory = posix.join(interpolate(written, contexts).replace(/^\$\{GITHUB_WORKSPACE\}/, '.'), '.');
    // A step outside the checkout prepares the runner.
    if (/^(\/|\.\.)/.test(directory)) return;
    const read = Object.entries(this.env).filter(
      ([name]) => script.includes(`$${name}`) || script.includes(`\${${name}`),
    );
    const used = [script, directory, ...Object.values(own), ...read.map(([, value]) => value)].join();
    const isUnset = ([, sourced, runners]: string[]): boolean =>
      !Object.hasOwn(contexts.env as Variables, sourced ?? runners ?? '') && !script.includes(`${sourced}=`);
    const isUnknown = [script, directory].join().includes(UNKNOWN) || [...script.matchAll(RUNNERS_OWN)].some(isUnset);
    const shellName = interpolate(shell, contexts);
    const obstacle =
      (used.includes(SECRET) && 'needs a secret') ||
      (isUnknown && 'needs a value that only CI has') ||
      (!/^((ba)?sh\b|$)/.test(shellName) && 'is not written for bash') ||
      undefined;

    const added = Object.entries(onlyKnown(this.env)).filter(([name, value]) => this.job.env[name] !== value);
    const env = { ...Object.fromEntries(added), ...onlyKnown(own) };
    const run = script.replaceAll(SECRET, '…').replaceAll(UNKNOWN, '…');
    // GitHub sets pipefail where bash is named, and not where it is the default.
    const pipefail = /^bash$|pipefail/.test(shellName);
    this.job.steps.push({
      run,
      name: step.name,
      directory: isKnown(directory) ? directory : '.',
      env,
      path: this.#path,
      pipefail,
      obstacle,
    });
    for (const [, folder = ''] of script.matchAll(ADDS_TO_PATH))
      if (isKnown(folder)) this.#path = [folder, ...this.#path];
    for (const [, name = '', value = ''] of script.matchAll(SETS_VARIABLE)) this.env[name] = value;
  }

  async #takeAction(uses: string, given: Variables, contexts: Contexts, depth: number): Promise<void> {
    if (uses.startsWith('./')) return this.#takeLocalAction(uses, given, contexts, depth);
    const [action = '', ref = ''] = uses.toLowerCase().split('@');
    const inputs = onlyKnown(interpolateAll(given, contexts));
    if (action === 'actions/download-artifact') this.job.downloadsArtifacts = true;
    if (action === 'actions/checkout' && !given.repository) this.job.checkoutPath = inputs.path;
    await this.#takeVersions(action, ref, inputs);

    const [image, input = ''] = SERVICE_ACTIONS.get(action) ?? [];
    const service = image && serviceOf({ image: `${image}:${inputs[input] ?? 'latest'}` }, this.job.from);
    if (image && service) this.job.services[image] = service;
    if (CHECKING_ACTION.test(action)) {
      this.job.steps.push({
        run: action,
        directory: '.',
        env: {},
        obstacle: 'is an action, which only GitHub can run',
      });
    }
  }

  async #takeVersions(action: string, ref: string, inputs: Variables): Promise<void> {
    if (action.startsWith('pnpm/')) {
      this.#takeVersion('pnpm', inputs.version);
      const [runtime = '', version] = inputs.runtime?.split('@') ?? [];
      this.#takeVersion(toolCalled(runtime), version);
    }
    // Rust's best-known action takes the version as its ref.
    if (action === 'dtolnay/rust-toolchain' && !inputs.toolchain)
      this.#takeVersion('rust', /^1\.[\d.]+$/.exec(ref)?.[0]);
    for (const [tool, { actions = {} }] of Object.entries(TOOLS)) {
      const input = actions[action] ?? `${tool}-version`;
      // Where several are installed, the last is the one that commands get.
      this.#takeVersion(tool, inputs[input]?.trim().split('\n').at(-1));
      const file = inputs[`${input}-file`];
      const named = file && (await versionInFile(tool, this.files, file));
      if (named) this.job.versions[tool] ??= named;
    }
  }

  async #takeLocalAction(uses: string, given: Variables, contexts: Contexts, depth: number): Promise<void> {
    const path = ['action.yml', 'action.yaml']
      .map((name) => posix.join(uses, name))
      .find((it) => this.files.paths.includes(it));
    if (!path || depth >= MAX_ACTION_DEPTH) return;
    const action = parseYamlFile(path, (await this.files.read(path)) ?? '', actionSchema, this.problems);
    if (!action?.runs.steps) return;
    // Unlike a workflow's inputs, an action's are all text.
    const inputs = Object.entries(inputsOf(action.inputs, given, contexts)).map(([name, value]) => [
      name,
      String(value ?? ''),
    ]);
    await this.takeSteps(action.runs.steps, { ...contexts, inputs: Object.fromEntries(inputs) }, {}, depth + 1);
  }

  #takeVersion(tool: string | undefined, written = ''): void {
    const range = tool && rangeOf(tool, written);
    if (range) this.job.versions[tool] ??= { range, from: this.job.from };
  }
}

/** Careful workflows pass an expression to a script as a variable. Put back in its place, it shows what is run. */
function inlined(written: string, variables: Variables, unexpanded: Variables): { script: string; own: Variables } {
  const own = { ...variables };
  const script = written.replace(/("?)\$(?:\{(\w+)\}|(\w+))\1/g, (whole, _quote, braced, bare) => {
    const name: string = braced ?? bare;
    const value = variables[name] ?? '';
    if (value === unexpanded[name] || !/^[\w:./@=-]+$/.test(value)) return whole;
    delete own[name];
    return value;
  });
  return { script, own };
}

/** A job or a step that CI lets fail holds no pull request back. */
export function isRequired(
  { 'continue-on-error': mayFail }: Pick<WorkflowStep, 'continue-on-error'>,
  contexts: Contexts,
): boolean {
  return mayFail === undefined || valueIn(mayFail, contexts) !== true;
}

export function inputsOf(declared: DeclaredInputs, given: Record<string, unknown>, contexts: Contexts): Contexts {
  const defaults = Object.entries(declared).map(([name, input]) => [name, input.default]);
  const resolve = (value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    const text = interpolate(value, contexts);
    return text !== value && /^(true|false)$/.test(text) ? text === 'true' : text;
  };
  return Object.fromEntries([...defaults, ...Object.entries(given)].map(([name, value]) => [name, resolve(value)]));
}

export function interpolateAll(variables: Variables, contexts: Contexts): Variables {
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, interpolate(value, contexts)]));
}

export function onlyKnown(variables: Variables): Variables {
  return Object.fromEntries(Object.entries(variables).filter(([, value]) => isKnown(value)));
}
