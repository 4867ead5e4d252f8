/** Where GitHub's documentation is silent or reports differ, a switch lets a test have it either way. */
const DEFAULTS = {
  /** Enforce the primary, secondary and content-creation limits. */
  limits: false,
  /** What new repositories start with. */
  deleteBranchOnMerge: false,
  /** For how many milliseconds new issues, pull requests, comments and cards are missing from lists. */
  listingLag: 0,
  /** For how many milliseconds an issue's counts of children and blockers stay as they were before a change. */
  countLag: 0,
  /** For how many milliseconds a new installation token is refused. */
  tokenLag: 0,
  /** A query that could give more nodes than this runs out of resources. GitHub does not say where its line is. */
  maxQueryNodes: Number.POSITIVE_INFINITY,

  /** The App is sent webhooks for what it did itself. */
  echoOwnWrites: true,
  /** A card's first status sends `edited`, as later moves do. */
  announceFirstStatus: true,
  /** A card's `edited` names the field, the project and both statuses. Otherwise it has the field's id and type. */
  detailCardMoves: true,
  /** A delivery that nothing answered is listed among the failures. Otherwise it is neither kind. */
  listUnansweredAsFailed: false,

  /** A project's items are filtered by `query`. Otherwise it is ignored. */
  filterItems: true,
  /** `is:issue` also matches a board's drafts and the issues that the reader cannot see. */
  looseItemFilters: true,
  /** An App that asks for a person's projects is forbidden. Otherwise it finds none. */
  forbidPersonalProjects: false,
  /** Adding a card loses a race with the board's own workflow, which adds it first, and is refused. */
  raceAutoAdd: false,

  /** A parent, child, blocker or board that the reader cannot see is a null with an error. Otherwise there is no error. */
  reportHiddenLinks: false,
  /** `subIssuesSummary` counts children that the reader cannot see. */
  countHiddenChildren: true,
  /** `issueDependenciesSummary` counts issues that the reader cannot see. */
  countHiddenBlockers: false,
  /** Blocked-by links may form a cycle. */
  allowBlockerCycles: false,
  /** Adding or removing a sub-issue or a blocker moves both issues' `updatedAt`. */
  linksUpdateIssues: false,

  /** Deleting a merged branch through the API retargets the pull requests above it. Otherwise it closes them. */
  retargetOnApiDeletion: false,
  /** The same, when a merge deletes the branch by itself. */
  retargetOnAutoDeletion: true,
  /** The same, when the merged branch is kept. Otherwise they stay on it. */
  retargetOnMerge: false,
  /** A closed pull request can be given another base. */
  retargetClosed: false,
  /** A pull request can be reopened after its branch was rewritten. */
  reopenRewritten: false,
  /** Closing keywords start to count when a pull request is retargeted. Otherwise its body must be edited again. */
  relinkOnRetarget: true,
  /** An App may link a pull request to an issue by hand, whatever its base. Otherwise it is forbidden. */
  appsLinkByHand: true,
  /** Pull requests can be drafts. */
  allowDrafts: true,
  /** Without the `workflows` permission, a branch is refused if its workflows merely differ from the default's. */
  refuseStaleWorkflows: false,
  /** A job's log needs the `actions` permission. Otherwise `checks` will do. */
  logsNeedActions: true,

  /** A bot's login has its `[bot]` in GraphQL too. */
  botSuffixInGraphql: false,
  /** Members of the organization keep it private, so that their `author_association` is `NONE`. */
  privateMembership: false,
  /** The errors of a 422 carry messages besides their codes. */
  explainValidation: true,
  /** A GraphQL query that lacks a permission is a 401. Otherwise it is a 200 with `FORBIDDEN` and the other data. */
  graphqlUnauthorized: false,

  /** REST answers a rate limit with 429. Otherwise with 403. */
  limitsAre429: false,
  /** GraphQL calls its rate limit `RATE_LIMIT`, and gives a secondary one as a 200 too. Otherwise `RATE_LIMITED`. */
  newGraphqlLimits: false,
  /** A secondary limit says how long to wait. */
  sendRetryAfter: true,
};

export type SimulatorSettings = typeof DEFAULTS;

export function settingsFrom(given: Partial<SimulatorSettings>): SimulatorSettings {
  const chosen = Object.entries(given).filter(([name, value]) => name in DEFAULTS && value !== undefined);
  return { ...DEFAULTS, ...Object.fromEntries(chosen) };
}
