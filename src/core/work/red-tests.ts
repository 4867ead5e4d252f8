// Judges a test command test by test, where a few of its tests already fail on the base.

/** Each test is its file and its full name. One that ran several times is listed as often. */
export interface TestResults {
  passed: string[];
  failed: string[];
}

/** With more than this share failing, it is the project or the sandbox that is broken, and not a few tests. */
const MAX_RED_SHARE = 0.05;
const MAX_TESTS = 50_000;
const MAX_NAMED = 20;

export function hasFewRedTests({ passed, failed }: TestResults): boolean {
  const total = passed.length + failed.length;
  return failed.length > 0 && failed.length <= total * MAX_RED_SHARE && total <= MAX_TESTS;
}

/** Says how the results are worse than the base's. Returns nothing if they are not. */
export function regressionsFrom(base: TestResults, change: TestResults): string | undefined {
  const newlyFailed = without(change.failed, base.failed);
  const gone = without(without(base.passed, change.passed), newlyFailed);
  const list = (heading: string, tests: string[]): string[] =>
    tests.length > 0 ? [`${heading} (${tests.length}):`, ...tests.slice(0, MAX_NAMED).map((test) => `  ${test}`)] : [];
  const lines = [
    ...list('These tests fail, and did not on the base', newlyFailed),
    ...list('These tests passed on the base, and did not run', gone),
  ];
  return lines.length > 0
    ? [...lines, ...list('These already fail on the base, and do not count', base.failed)].join('\n')
    : undefined;
}

/** Takes out one of `tests` for each of `others`. */
function without(tests: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const test of others) left.set(test, (left.get(test) ?? 0) + 1);
  return tests.filter((test) => {
    const count = left.get(test) ?? 0;
    left.set(test, count - 1);
    return count <= 0;
  });
}
