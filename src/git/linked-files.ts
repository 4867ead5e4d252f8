import { type Git, objectId } from './git.js';

/** A file's text, through any symbolic links that stay inside the commit's tree. */
export async function readThroughLinks(git: Git, commit: string, path: string): Promise<string | undefined> {
  if (path.includes('\n')) return undefined;
  const input = `${objectId(commit)}:${path}\n`;
  const { stdout } = await git.run(['cat-file', '--batch', '--follow-symlinks'], { input });
  return /^[\da-f]+ blob \d+\n(.*)\n$/s.exec(stdout.toString())?.[1];
}
