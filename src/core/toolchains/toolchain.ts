export interface ProjectCommands {
  setup: string[];
  verify: string[];
}

/** The files of the default branch. */
export interface ProjectFiles {
  paths: string[];
  read(path: string): Promise<string | undefined>;
}

/** Answers nothing for a project that does not use it. */
export type Toolchain = (files: ProjectFiles) => Promise<ProjectCommands | undefined>;
