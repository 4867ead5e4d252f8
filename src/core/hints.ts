import type { RepoName } from './refs.js';

/** Where to look. A hint never says what happened: whoever takes it rereads GitHub. */
export type Hint =
  /** Without `issue`: everything that Armature has under way in the repository. A comment that is no stop `canWait`. */
  | { kind: 'repository'; repo: RepoName; issue?: number; canWait?: true }
  /** Board events name neither a repository nor a number. */
  | { kind: 'card'; installationId: number; issueId: string }
  /** What the look should find. While it does not, GitHub is lagging, and the look is repeated. */
  | { kind: 'trace'; trace: ExpectedEvent }
  /** The App was just given these repositories, so nothing that happened in them before is an order. */
  | { kind: 'installed'; repos: RepoName[] };

/** `on` is the node id of an issue or a pull request. Only of a comment or a review does a payload give the id. */
export type ExpectedEvent = { on: string } & (
  | { id: string }
  | { kind: 'labeled' | 'unlabeled' | 'moved'; at: string; label?: string }
);
