import type { Environment } from '../environment.js';
import type { BoardAddress } from '../facts.js';
import type { AgentSettings } from './agents.js';

export type StatusMeaning = 'todo' | 'claimed' | 'review' | 'done' | 'blocked';

export interface Limits {
  /** Items at work at once, in the repository and in each of its epics. */
  concurrency: number;
  itemBudgetUsd: number;
  epicBudgetUsd: number;
  /** How long one step may take. */
  stepMinutes: number;
  /** How long an agent may show no sign of life. */
  stallMinutes: number;
}

/** A repository's `.armature.json`, with defaults filled in and the operator's limits applied. */
export interface Settings extends AgentSettings, Environment {
  board?: BoardAddress | undefined;
  alias?: string | undefined;
  /** Versions by the tool's name. They replace or add to the tools that are inferred. */
  tools?: Record<string, string> | undefined;
  /** Shell commands. Missing means inferred from the project's files. */
  setup?: string[] | undefined;
  verify?: string[] | undefined;
  /** Declares that setup depends on these files and the usual lock files alone. */
  lockFiles?: string[] | undefined;
  humanLabel?: string | undefined;
  base?: string | undefined;
  sign?: boolean | undefined;
  signOff?: boolean | undefined;
  triggers: { label: string; column: string };
  statuses: Partial<Record<StatusMeaning, string>>;
  collisions: 'resolve' | 'stop';
  limits: Limits;
}
