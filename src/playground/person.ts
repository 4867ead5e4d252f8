import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import { execa } from 'execa';

const Client = Octokit.plugin(paginateRest);

export interface IssueHandle {
  owner: string;
  repo: string;
  issue_number: number;
}

export interface FiledIssue {
  ref: string;
  id: number;
  nodeId: string;
  at: IssueHandle;
}

/** Someone who uses the playground's GitHub as they would the real one: through its API, and with git. */
export class Person {
  readonly api: InstanceType<typeof Client>;

  constructor(
    private readonly github: { api: string; org: string },
    readonly login: string,
    private readonly token: string,
    private readonly scratch: string,
  ) {
    this.api = new Client({ baseUrl: github.api, auth: token });
  }

  async createRepository(name: string, files: Record<string, string>, isPrivate = false): Promise<void> {
    await this.api.request('POST /orgs/{org}/repos', { org: this.github.org, name, private: isPrivate });
    const directory = await mkdtemp(join(this.scratch, `${name}-`));
    await this.git(directory, 'init', '--initial-branch=main');
    await this.commit(directory, files, 'chore: start the project');
    await this.git(directory, 'push', await this.cloneUrl(name), 'main');
  }

  /** With the token in it. */
  async cloneUrl(repo: string): Promise<string> {
    const { data } = await this.api.request('GET /repos/{owner}/{repo}', { owner: this.github.org, repo });
    return Object.assign(new URL(data.clone_url), { username: this.login, password: this.token }).href;
  }

  async commit(directory: string, files: Record<string, string>, message: string): Promise<void> {
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(directory, path)), { recursive: true });
      await writeFile(join(directory, path), content);
    }
    await this.git(directory, 'add', '--all');
    await this.git(directory, 'commit', '--message', message);
  }

  async git(directory: string, ...words: string[]): Promise<string> {
    const identity = ['-c', `user.name=${this.login}`, '-c', `user.email=${this.login}@example.com`];
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_TERMINAL_PROMPT: '0' };
    return (await execa('git', [...identity, ...words], { cwd: directory, env, extendEnv: false })).stdout;
  }

  async fileIssue(
    repo: string,
    title: string,
    body: string,
    links: { parent?: FiledIssue; blockedBy?: FiledIssue[] } = {},
  ): Promise<FiledIssue> {
    const owner = this.github.org;
    const { data } = await this.api.request('POST /repos/{owner}/{repo}/issues', { owner, repo, title, body });
    const issue = {
      ref: `${owner}/${repo}#${data.number}`,
      id: Number(data.id),
      nodeId: data.node_id,
      at: { owner, repo, issue_number: data.number },
    };
    if (links.parent) {
      await this.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/sub_issues', {
        ...links.parent.at,
        sub_issue_id: issue.id,
      });
    }
    for (const blocker of links.blockedBy ?? []) {
      await this.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by', {
        ...issue.at,
        issue_id: blocker.id,
      });
    }
    return issue;
  }

  async comment({ at }: Pick<FiledIssue, 'at'>, body: string): Promise<number> {
    const { data } = await this.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', {
      ...at,
      body,
    });
    return Number(data.id);
  }

  /** Armature's comments on an issue, oldest first. */
  async heardFromArmature({ at }: Pick<FiledIssue, 'at'>): Promise<string[]> {
    const comments = await this.api.paginate('GET /repos/{owner}/{repo}/issues/{issue_number}/comments', {
      ...at,
      per_page: 100,
    });
    return comments.filter(({ user }) => user?.login === 'armature[bot]').map(({ body }) => body ?? '');
  }

  async status(issue: FiledIssue): Promise<{ state: string; body: string } | undefined> {
    for (const body of await this.heardFromArmature(issue)) {
      const state = /<!-- armature:state=(\w+) -->/.exec(body)?.[1];
      if (state) return { state, body };
    }
    return undefined;
  }
}
