// What a project asks of the boxes that it is worked in.
import { NeedsPerson } from './errors.js';

export interface ServiceContainer {
  image: string;
  /** It counts as started once this loopback port takes connections. */
  port: number;
  env?: Record<string, string> | undefined;
  /** In place of the image's own arguments. */
  command?: string[] | undefined;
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
