import type { Ref, RepoName } from '../refs.js';

export interface SpecDraft {
  /** Without `Spec:`. */
  title: string;
  body: string;
}

export interface PlanTask {
  id: string;
  title: string;
  body: string;
  /** Ids of other tasks. */
  dependsOn: string[];
  /** Missing means the plan's own repository. */
  repository?: RepoName;
}

/** Its text is ready to file: a writer's own, or an agent's that has been made inert. */
export interface Plan {
  /** Without `Epic:`. */
  title: string;
  /** All that is in no task. It binds every task. */
  header: string;
  tasks: PlanTask[];
}

export interface FiledPlan {
  /** A plan of one task has none. */
  epic?: { ref: Ref; url: string } | undefined;
  /** In the order in which they can be worked. */
  tasks: { id: string; title: string; ref: Ref; url: string; blockers: Ref[] }[];
}
