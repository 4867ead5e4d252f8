export interface Settings {
  /** Enforce the primary, secondary and content-creation limits. */
  limits: boolean;
  /** What new repositories start with. */
  deleteBranchOnMerge: boolean;
  /** Whether deleting a merged branch through the API retargets the pull requests above it. On GitHub it closes them. */
  retargetOnApiDeletion: boolean;
  /** Whether `is:issue` also matches a board's drafts and the issues that the reader cannot see. */
  looseItemFilters: boolean;
}

const DEFAULTS: Settings = {
  limits: false,
  deleteBranchOnMerge: false,
  retargetOnApiDeletion: false,
  looseItemFilters: true,
};

export function settingsFrom(given: Partial<Settings>): Settings {
  const chosen = Object.entries(given).filter(([name, value]) => name in DEFAULTS && value !== undefined);
  return { ...DEFAULTS, ...Object.fromEntries(chosen) };
}
