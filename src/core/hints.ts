import type { RepoName } from './refs.js';

/** Where to look. A hint never says what happened: whoever takes it rereads GitHub. */
export type Hint =
  /** Without `issue`: everything that Armature has under way in the repository. */
  | { kind: 'repository'; repo: RepoName; issue?: number }
  /** Board events name neither a repository nor a number. */
  | { kind: 'card'; installationId: number; issueId: string }
  /** The App was just given these repositories, so nothing that happened in them before is an order. */
  | { kind: 'installed'; repos: RepoName[] };
