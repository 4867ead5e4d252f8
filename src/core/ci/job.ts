// A job of a project's CI, whatever service runs it.
import type { ServiceContainer } from '../environment.js';

export interface CiStep {
  /** A bash script. For a step that runs an action or another repository's workflow, this is its name. */
  run: string;
  name?: string | undefined;
  /** The root is `.`. */
  directory: string;
  env: Record<string, string>;
  /** Folders that earlier steps put first on the `PATH`, as the shell is to expand them. */
  path?: string[] | undefined;
  /** A pipeline fails if any of its commands does. */
  pipefail?: boolean | undefined;
  /** Why no sandbox can run it. Completes "It was left out because it…". */
  obstacle?: string | undefined;
}

export interface CiJob {
  /** The file that defines it. */
  from: string;
  id: string;
  /** Its id and its title. */
  name: string;
  /** The ids of the jobs that run before it. */
  needs: string[];
  /** It has an `environment`. */
  deploys?: boolean;
  /** The folder that it checks the repository out in, if that is not the root. */
  checkoutPath?: string | undefined;
  /** It works on what another job made. */
  downloadsArtifacts?: boolean;
  env: Record<string, string>;
  services: Record<string, ServiceContainer>;
  /** The versions that it installs, by tool. `from` is the file that names one. */
  versions: Record<string, { range: string; from: string }>;
  steps: CiStep[];
}

export interface Ci {
  jobs: CiJob[];
  /** What could not be read, each as a sentence that names the file. */
  problems: string[];
}
