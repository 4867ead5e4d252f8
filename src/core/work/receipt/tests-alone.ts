// A test that passes without the change proves nothing about the change.
import type { TestsWithoutChange } from './receipt.js';

const TEST_DIRECTORY = /(^|\/)(tests?|specs?|__tests__|testdata|e2e)\//i;
const TEST_FILE = /(^|\/)(test[_.-][^/]+|[^/]+[_.-](test|spec)s?\.\w+|[^/]+Tests?\.\w+)$/;

export function isTestFile(path: string): boolean {
  return !path.endsWith('.md') && (TEST_DIRECTORY.test(path) || TEST_FILE.test(path));
}

export function describeTestsAlone(outcome: TestsWithoutChange, code: (text: string) => string): string {
  switch (outcome.result) {
    case 'failed':
      return `The change's tests fail without the change, as they should (${code(outcome.command)}).`;
    case 'passed':
      return "The change's tests also pass without the change, so they do not prove it.";
    case 'unknown':
      return `Whether tests fail without the change is not known: ${outcome.why}.`;
  }
}
