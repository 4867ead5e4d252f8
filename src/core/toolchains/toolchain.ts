export interface ProjectCommands {
  setup: string[];
  verify: string[];
}

/** The files of the default branch. */
export interface ProjectFiles {
  paths: string[];
  read(path: string): Promise<string | undefined>;
}
