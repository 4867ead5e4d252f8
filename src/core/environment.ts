// What a project asks of the boxes that it is worked in.
import { NeedsPerson } from './errors.js';

export interface ServiceContainer {
  image: string;
  /** It counts as started once this loopback port takes connections. */
  port: number;
  env?: Record<string, string> | undefined;
  /** In place of the image's own arguments. */
  command?: string[] | undefined;
  /** The CI file that it was inferred from. Unset for a service of `.armature.json`. */
  from?: string | undefined;
  /** Another loopback port that leads to `port`. */
  publishedPort?: number | undefined;
  /** A sandbox starts without it if it cannot be had. */
  optional?: boolean | undefined;
}

/** A tool that a sandbox must have. The versions are ranges, as npm writes them. */
export interface ToolRequest {
  /** A key of `TOOLS`, or the name of any package on conda-forge. */
  name: string;
  /** The version that the project names. */
  version?: string | undefined;
  /** The versions that its manifest allows. */
  requires?: string | undefined;
  /** The file that names the version, or else the one that shows the need. */
  from: string;
}

export interface Environment {
  image?: string | undefined;
  /** For every command, an agent's included. */
  env?: Record<string, string> | undefined;
  services?: Record<string, ServiceContainer> | undefined;
}

/** No box can be made as the project asks. The message is Armature's own sentence; `detail` is untrusted. */
export class UnfitEnvironment extends NeedsPerson {
  override name = 'UnfitEnvironment';

  constructor(
    message: string,
    readonly detail = '',
  ) {
    super(message);
  }
}
