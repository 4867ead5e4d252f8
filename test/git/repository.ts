// A bare repository driven by plain git commands, which shares no code with what is being tested.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { devNull } from 'node:os';

export const ARMATURE = { name: 'armature[bot]', email: 'bot@example.com' };
export const ADA = { name: 'Ada Lövelace', email: 'ada@example.com' };

/** `null` deletes a file. */
export type Files = Record<string, string | Buffer | null | { mode: string; content: string }>;

export function git(directory: string, args: string[], input?: string | Buffer, date = 1_700_000_000) {
  return execFileSync('git', args, {
    cwd: directory,
    input,
    stdio: 'pipe',
    encoding: 'utf8',
    env: {
      PATH: process.env.PATH,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: devNull,
      GIT_AUTHOR_NAME: ADA.name,
      GIT_AUTHOR_EMAIL: ADA.email,
      GIT_AUTHOR_DATE: `${date} +0000`,
      GIT_COMMITTER_NAME: ADA.name,
      GIT_COMMITTER_EMAIL: ADA.email,
      GIT_COMMITTER_DATE: `${date} +0000`,
    },
  }).trimEnd();
}

export class Repository {
  #clock = 1_700_000_000;

  constructor(readonly directory: string) {}

  static create(directory: string) {
    mkdirSync(directory, { recursive: true });
    git(directory, ['init', '--bare', '--quiet', '--template=', '--initial-branch=main']);
    git(directory, ['config', 'uploadpack.allowAnySHA1InWant', 'true']);
    git(directory, ['config', 'receive.autoGc', 'false']);
    return new Repository(directory);
  }

  git(...args: string[]) {
    return git(this.directory, args, undefined, this.#clock++);
  }

  /** Leaves the commit on no branch. */
  commit(parent: string | undefined, files: Files, message = 'Change something', by = ADA) {
    const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, '\n'];
    const changes = Object.entries(files).flatMap(([path, file]: [string, any]) => {
      if (file === null) return [`D ${path}\n`];
      if (file.mode === '160000') return [`M 160000 ${file.content} ${path}\n`];
      return [`M ${file.mode ?? '100644'} inline ${path}\n`, ...data(file.content ?? file)];
    });
    const stream = [
      `commit refs/scratch\nmark :1\ncommitter ${by.name} <${by.email}> ${this.#clock++} +0000\n`,
      ...data(`${message}\n`),
      parent ? `from ${parent}\n` : '',
      ...changes,
      '\nget-mark :1\nreset refs/scratch\n\n',
    ];
    return git(this.directory, ['fast-import', '--quiet'], Buffer.concat(stream.map((part) => Buffer.from(part))));
  }

  setBranch(branch: string, commit: string) {
    this.git('update-ref', `refs/heads/${branch}`, commit);
    return commit;
  }

  contains(head: string, commit: string) {
    return this.git('rev-list', '--max-count=1', commit, `^${head}`) === '';
  }
}
