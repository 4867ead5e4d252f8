// What a test can do that no request can: the settings pages of GitHub, and other people's software.
import { type Disturbance, disturb } from './disturbance.js';
import type { IssuedCredentials } from './http/credentials.js';
import type { SeenRequest } from './http/exchange.js';
import type { Fault, Gate, Interceptor } from './http/gate.js';
import type { Counts } from './http/journal.js';
import type { Services } from './http/services.js';
import { type CheckRunInput, type CommitStatusInput, recordCheckRun, recordStatus } from './model/checks.js';
import { createProject, type ProjectInput, projectsOf } from './model/projects.js';
import { createRepository, setInstalled } from './model/repositories.js';
import { type SeededCard, seedCards } from './model/seeding.js';
import type {
  Permissions,
  RepositoryRole,
  SimulatedAccount,
  SimulatedProject,
  SimulatedRepository,
  Terms,
  WorkflowName,
} from './model/types.js';
import { webUrl } from './model/urls.js';
import { restLogin, type World } from './model/world.js';

const BOT_PERMISSIONS: Permissions = {
  metadata: 'read',
  contents: 'write',
  issues: 'write',
  pull_requests: 'write',
  organization_projects: 'write',
};

/** The number of one of the organization's projects, or `login/number`. */
type ProjectName = number | `${string}/${number}`;

function missing(what: string): never {
  throw new Error(`The simulator has no ${what}`);
}

/** Repositories are named without their owner. */
export class Controls {
  private readonly world: World;
  private readonly credentials: IssuedCredentials;

  constructor(
    private readonly services: Services,
    private readonly gate: Gate,
  ) {
    this.world = services.world;
    this.credentials = services.credentials;
  }

  /** Totals since the start, which outlast the journal. They are the App's unless a login is given. */
  counts(login = restLogin(this.world.bot)): Counts {
    return this.gate.journal.countsOf(login);
  }

  /** Returns a function that removes the interceptor. */
  intercept(interceptor: Interceptor): () => void {
    this.gate.interceptors.add(interceptor);
    return () => this.gate.interceptors.delete(interceptor);
  }

  /** Fails the next request that matches, or the next `times`. */
  fail(
    which: Partial<Pick<SeenRequest, 'method' | 'route' | 'operation' | 'actor'>>,
    { times = 1, ...fault }: Fault & { times?: number } = {},
  ): () => void {
    let left = times;
    return this.intercept((request) => {
      const matches = Object.entries(which).every(([key, value]) => Reflect.get(request, key) === value);
      return matches && left-- > 0 ? fault : undefined;
    });
  }

  /** Has webhooks and requests go wrong by seeded chance. Returns a function that ends it. */
  disturb(disturbance: Disturbance): () => void {
    return disturb(this.services, this.gate, disturbance);
  }

  /** Refuses REST and GraphQL for a while, to the App or to a person's classic tokens, whether or not limits are on. */
  exceedLimit(kind: 'primary' | 'secondary', milliseconds: number, login = restLogin(this.world.bot)): void {
    this.services.limits.impose(this.#account(login), kind, milliseconds);
  }

  /** Installation and sign-in tokens stop working now, before the time that they were given. */
  expireTokens(): void {
    this.credentials.expire();
  }

  /** Adds a member of the organization, who can edit its projects, and returns their token. */
  addUser(login: string, roles: Record<string, RepositoryRole> = {}): string {
    const actor = this.world.addAccount('User', login, 'member');
    for (const [repository, role] of Object.entries(roles)) this.setRole(login, repository, role);
    return this.credentials.issue({ actor });
  }

  setRole(login: string, repository: string, role: RepositoryRole): void {
    const account = this.#account(login);
    const { roles } = this.#repository(repository);
    if (role === 'none') roles.delete(account);
    else roles.set(account, role);
  }

  /** A personal access token with scopes. Unlike people's other tokens, it is held to the rate limits. */
  classicToken(login: string, scopes = ['repo', 'project']): string {
    return this.credentials.issue({ actor: this.#account(login), scopes });
  }

  /** Installs another App on every repository, and returns a token of `<slug>[bot]`. */
  addBot(slug: string): string {
    const actor = this.world.account(`${slug}[bot]`) ?? this.world.addAccount('Bot', slug);
    return this.credentials.issue({ actor, grant: { permissions: BOT_PERMISSIONS, covers: () => true } });
  }

  /** A token of the App's installation, without the JWT exchange. */
  installationToken(): string {
    return this.credentials.mint(undefined).token;
  }

  /** Changes what the installation has agreed to, which may lag behind what the App asks for. */
  setInstallation(terms: Partial<Terms>): void {
    Object.assign(this.world.installation ?? missing('installation'), terms);
  }

  /** Gives this database id to whatever is created next, so that saved data can be restored with its own ids. */
  skipIdsTo(next: number): void {
    this.world.skipIdsTo(next);
  }

  /** Creates an empty repository, and returns its clone URL. */
  async addRepository(name: string, options: { private?: boolean; installed?: boolean } = {}): Promise<string> {
    const repository = await createRepository(this.world, { actor: this.world.owner }, { name, ...options });
    return `${webUrl(this.world, repository)}.git`;
  }

  /** The App can still read a public repository that it is not installed on, as anybody can. */
  setInstalled(repository: string, installed: boolean): void {
    setInstalled(this.world, { actor: this.world.owner }, this.#repository(repository), installed);
  }

  /** Sets rules without parameters, such as `required_signatures`, for `main`, `armature/**`, `~DEFAULT_BRANCH` or `~ALL`. */
  setRules(repository: string, pattern: string, types: string[]): void {
    this.#repository(repository).rules.set(pattern, types);
  }

  /** Returns the new project's number. It is the organization's unless `owner` names a person. */
  addProject({ owner, ...input }: ProjectInput & { owner?: string }): number {
    return createProject(this.world, input, owner ? this.#account(owner) : undefined).number;
  }

  linkProject(repository: string, project: ProjectName = 1): void {
    this.#project(project).linked.add(this.#repository(repository));
  }

  /** Makes an issue for each card, numbered in their order, or a draft. It is quick, and sends no webhooks. */
  seedCards(cards: SeededCard<string>[], project: ProjectName = 1): void {
    const placed = cards.map((card) => ({
      ...card,
      repository: card.repository ? this.#repository(card.repository) : undefined,
    }));
    seedCards(this.world, this.#project(project), placed);
  }

  /** Turns on one of a project's built-in workflows. `sets` replaces the status that it usually sets. */
  enableWorkflow(name: WorkflowName, { project = 1, sets }: { project?: ProjectName; sets?: string } = {}): void {
    const workflow = this.#project(project).workflows.find((each) => each.name === name);
    Object.assign(workflow ?? missing(`workflow "${name}" in project ${project}`), { enabled: true }, sets && { sets });
  }

  /** While a pull request is queued, pushes to its branch are refused. */
  setInMergeQueue(repository: string, number: number, queued: boolean): void {
    const pull = this.#repository(repository).pulls.find((each) => each.number === number);
    (pull ?? missing(`pull request ${number}`)).isInMergeQueue = queued;
  }

  /** Records an Actions job on a commit or a branch's tip. Returns the id of both the check run and the job. */
  async addCheckRun(repository: string, ref: string, input: CheckRunInput): Promise<number> {
    return (await recordCheckRun(this.world, this.#repository(repository), ref, input)).databaseId;
  }

  addCommitStatus(repository: string, ref: string, input: CommitStatusInput): Promise<void> {
    return recordStatus(this.world, this.#repository(repository), ref, input);
  }

  #account(login: string): SimulatedAccount {
    return this.world.account(login) ?? missing(`user ${login}`);
  }

  #project(name: ProjectName): SimulatedProject {
    const [login, number] = typeof name === 'number' ? [this.world.organization.login, name] : name.split('/');
    return projectsOf(this.world, this.world.account(login ?? ''))[Number(number) - 1] ?? missing(`project ${name}`);
  }

  #repository(name: string): SimulatedRepository {
    return this.world.repository(this.world.organization.login, name) ?? missing(`repository ${name}`);
  }
}
