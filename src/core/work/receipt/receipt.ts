// What Armature knows about a change that it hands back. Apart from `title`, all text is raw: make it inert to show it.
import { shorten } from '../../text/characters.js';
import type { CriterionKey } from '../../text/checklist.js';

export interface CommandRun {
  command: string;
  passed: boolean;
  /** It passed apart from these tests, which already fail on the base. */
  redTests?: string[] | undefined;
}

export interface SettledCriterion extends CriterionKey {
  met: boolean;
  /** The evidence that Armature confirmed, or why the criterion is open. */
  note: string;
}

/** What the verify commands did with the change's tests and without the rest of it. */
export type TestsWithoutChange =
  { result: 'failed'; command: string } | { result: 'passed' } | { result: 'unknown'; why: string };

export interface Receipt {
  /** A Conventional Commit subject, already inert. */
  title: string;
  /** What changed and why, in the implementer's words. */
  summary: string;
  /**
   * The thread that built the change was lost, so this covers only the latest runs.
   * The pull request's earlier title and text are better: keep them.
   */
  partial: boolean;
  /** The repository's pull request template, when `summary` does not follow it. */
  unfilledTemplate?: string | undefined;
  concerns: string[];
  criteria: SettledCriterion[];
  /** No commands means that nothing was verified. */
  verify: {
    commit: string;
    commands: CommandRun[];
    /** What the project's CI checks and Armature did not, each as a sentence. */
    gaps?: string[] | undefined;
    /** What the commands ran with, such as `Node 22.1.0`. */
    tools?: string[] | undefined;
  };
  testsWithoutChange: TestsWithoutChange;
  /** Fix rounds, over all runs. */
  rounds: number;
  /** Each is `Ruling: <decision> — <why> — <cost if wrong>`, followed by the finding that it settles. */
  rulings: string[];
  minorFindings: string[];
  /** One line for each step, oldest first. */
  ledger: { step: string; model?: string | undefined; commit?: string | undefined; result: string }[];
}

const MAX_SCRIPT_LENGTH = 100;
const TEST_DIRECTORY = /(^|\/)(tests?|specs?|__tests__|testdata|e2e)\//i;
const TEST_FILE = /(^|\/)(test[_.-][^/]+|[^/]+[_.-](test|spec)s?\.\w+|[^/]+Tests?\.\w+)$/;

export function isTestFile(path: string): boolean {
  return !path.endsWith('.md') && (TEST_DIRECTORY.test(path) || TEST_FILE.test(path));
}

/** A test that passes without the change proves nothing about the change. */
export function describeTestsAlone(outcome: TestsWithoutChange, code: (text: string) => string): string {
  switch (outcome.result) {
    case 'failed':
      return `The change's tests fail without the change, as they should (${code(outcome.command)}).`;
    case 'passed':
      return "The change's tests also pass without the change, so they do not prove it.";
    case 'unknown':
      return `Whether tests fail without the change is not known: ${outcome.why}.`;
  }
}

/** A script of several lines is known by its start. */
export function inBrief(command: string): string {
  return command.includes('\n') ? shorten(command.replace(/\s+/g, ' '), MAX_SCRIPT_LENGTH) : command;
}

export function describeRedTests({ redTests = [] }: CommandRun, code: (text: string) => string): string[] {
  return [...new Set(redTests)].map((test) => `The test ${code(test)} fails, as it does on the base.`);
}

/** Completes a sentence about a command that passed. */
export function apartFromRedTests({ redTests = [] }: CommandRun): string {
  return redTests.length > 0 ? ', apart from tests that already fail on the base' : '';
}
