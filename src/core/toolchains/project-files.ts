import posix from 'node:path/posix';
import type { RepoName } from '../refs.js';

/** The files of the default branch, or of one of its folders. */
export interface ProjectFiles {
  paths: string[];
  read(path: string): Promise<string | undefined>;
  /** Reads a workflow that the project calls in another repository. Resolves to nothing unless that one is public. */
  readElsewhere?: ((repository: RepoName, ref: string, path: string) => Promise<string | undefined>) | undefined;
}

/** Reads each file once, and drops the byte order marks and carriage returns that editors on Windows add. */
export function tidyFiles({ paths, read, readElsewhere }: ProjectFiles): ProjectFiles {
  const known = new Set(paths);
  const texts = new Map<string, Promise<string | undefined>>();
  const tidy = async (path: string): Promise<string | undefined> =>
    known.has(path) ? (await read(path))?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') : undefined;
  return {
    paths,
    readElsewhere,
    read(path) {
      const text = texts.get(path) ?? tidy(path);
      texts.set(path, text);
      return text;
    },
  };
}

/** The root is `.`. */
export function filesUnder(files: ProjectFiles, directory: string): ProjectFiles {
  if (directory === '.') return files;
  return {
    paths: files.paths.flatMap((path) => (path.startsWith(`${directory}/`) ? path.slice(directory.length + 1) : [])),
    read: (path) => files.read(posix.join(directory, path)),
  };
}
