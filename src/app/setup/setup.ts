// The first run. Each answer is saved as it is given, so a restart carries on and no App is created twice.
import { randomBytes } from 'node:crypto';
import { rename } from 'node:fs/promises';
import { NeedsPerson } from '../../core/errors.js';
import type { Diagnostic } from '../../core/operations/findings.js';
import type { GitHubApp } from '../../github/app.js';
import { type ListedBoard, listBoards } from '../../github/boards.js';
import { redeemManifest } from '../../github/web.js';
import { NEEDS } from '../config/agents.js';
import { type Basics, readBasics } from '../config/config.js';
import { readVariables, setIn, settingsPath, type Variables, writeVariables } from '../config/environment.js';
import { openApp } from '../operations/as-app.js';
import { examine } from '../operations/examine.js';

export const STEPS = ['app', 'install', 'model', 'board', 'check'] as const;
export type SetupStep = (typeof STEPS)[number];

export class Setup {
  readonly settingsPath: string;
  private readonly draftPath: string;
  private draft: Variables;
  private wantsNoBoard = false;

  constructor(readonly given: Variables) {
    this.settingsPath = settingsPath(given);
    this.draftPath = `${this.settingsPath}.draft`;
    this.draft = readVariables(this.draftPath);
  }

  get variables(): Variables {
    return { ...this.draft, ...this.given };
  }

  get basics(): Basics {
    return readBasics(this.variables);
  }

  /** Returns the first step that is not done. */
  async step(): Promise<SetupStep> {
    const { variables } = this;
    if (!variables.APP_ID) return 'app';
    if ((await this.app().installations()).length === 0) return 'install';
    if (!Object.values(NEEDS).some((key) => key in variables)) return 'model';
    return variables.ARMATURE_BOARD || this.wantsNoBoard ? 'check' : 'board';
  }

  choosePublicUrl(url: string | undefined): Promise<void> {
    return this.save({ ARMATURE_PUBLIC_URL: url });
  }

  async adoptApp(code: string): Promise<void> {
    if (this.variables.APP_ID) throw new NeedsPerson('Setup has its App already.');
    const app = await redeemManifest(this.basics.GITHUB_API_URL, code);
    await this.save({
      GITHUB_API_URL: this.basics.GITHUB_API_URL,
      GITHUB_APP_URL: app.html_url,
      APP_ID: String(app.id),
      PRIVATE_KEY: Buffer.from(app.pem).toString('base64'),
      WEBHOOK_SECRET: app.webhook_secret ?? randomBytes(24).toString('hex'),
      GITHUB_CLIENT_ID: app.client_id,
      GITHUB_CLIENT_SECRET: app.client_secret,
      ARMATURE_OPERATOR_TOKEN: randomBytes(24).toString('hex'),
    });
  }

  get installUrl(): string {
    return `${this.draft.GITHUB_APP_URL}/installations/new`;
  }

  chooseAgent(agent: 'claude-code' | 'codex', key: string): Promise<void> {
    const others = Object.fromEntries(Object.values(NEEDS).map((variable) => [variable, undefined]));
    return this.save({ ...others, ARMATURE_AGENT: agent, [NEEDS[agent]]: key });
  }

  async boards(): Promise<ListedBoard[]> {
    const app = this.app();
    const installations = await app.installations();
    return (await Promise.all(installations.map(({ id, owner }) => listBoards(app.client(id), owner)))).flat();
  }

  chooseBoard(board: string | undefined): Promise<void> {
    this.wantsNoBoard = board === undefined;
    return this.save({ ARMATURE_BOARD: board });
  }

  /** With `fix`, the labels and statuses that are missing are added first. */
  async diagnose(options?: { fix: boolean }): Promise<Diagnostic[]> {
    return (await examine(this.variables, options)).findings;
  }

  /** From here on there is a configuration, so setup never opens again. */
  finish(): Promise<void> {
    return rename(this.draftPath, this.settingsPath);
  }

  private app(): GitHubApp {
    return openApp(this.variables, {}).app;
  }

  private async save(changes: Record<string, string | undefined>): Promise<void> {
    this.draft = setIn({ ...this.draft, ...changes });
    await writeVariables(this.draftPath, this.draft);
  }
}
