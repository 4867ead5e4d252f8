// How a project is built and checked: as its settings say, or else as its default branch suggests.
import type { Environment, ToolRequest } from '../environment.js';

export interface ProjectCommand {
  text: string;
  /** The file that it was inferred from. Unset for a command of `.armature.json`. */
  from?: string | undefined;
  /** A workflow's steps are written for bash. Any other command runs under `sh`. */
  shell?: 'bash' | undefined;
  /** It is left out if it is red on the base while the others pass. */
  optional?: boolean | undefined;
  /** Later commands need nothing from a test or a lint, and an install checks nothing. Unset for any other, such as a build. */
  kind?: 'test' | 'lint' | 'install' | undefined;
  /** A test script often lints or builds too. If it is red on the base, these are tried in its place. */
  parts?: ProjectCommand[] | undefined;
}

/** Something that the project's CI checks and Armature does not. */
export interface LeftOut {
  command: string;
  from: string;
  /** Completes "It was left out because it…". */
  why: string;
}

export interface Recipe extends Environment {
  tools: ToolRequest[];
  setup: ProjectCommand[];
  verify: ProjectCommand[];
  leftOut: LeftOut[];
  /** What could not be read, each as a sentence that names the file. */
  problems: string[];
  /** The project has code, and neither its settings nor its files say how to check it. */
  lacksVerify: boolean;
}
