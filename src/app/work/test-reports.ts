// Gets the result of each test from Jest and Vitest, which write the same report.
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { jsonIn } from '../../core/json.js';
import type { Sandbox } from '../../core/ports.js';
import { withoutColours } from '../../core/text/characters.js';
import type { TestResults } from '../../core/work/red-tests.js';

const HOOK = new URL('test-report-hook.cjs', import.meta.url);
const MAX_REPORT_BYTES = 64 * 1024 ** 2;
const SUMMARY_WITH_FAILURES = /\bTests:? +\d+ failed/;
/** Prints each report on a line of its own, without the coverage that Jest puts in it. */
const PRINT_REPORTS = `for (const name of fs.readdirSync(process.argv[1]).filter((it) => it.endsWith('.json')))
  console.log(JSON.stringify(require(path.join(process.argv[1], name)).testResults))`;

const reportSchema = z.array(
  z.object({
    name: z.string(),
    status: z.string(),
    assertionResults: z.array(z.object({ ancestorTitles: z.array(z.string()), title: z.string(), status: z.string() })),
  }),
);

export function showsFailedTests(output: string): boolean {
  return SUMMARY_WITH_FAILURES.test(withoutColours(output));
}

/** Returns the file for Node to load first. A command that loads it exits 0 though tests fail, and reports them. */
export async function startReporting(sandbox: Sandbox): Promise<string> {
  const directory = directoryIn(sandbox);
  await sandbox.run(['sh', '-c', 'rm -rf "$0" && mkdir "$0" && cat >"$0/hook.cjs"', directory], {
    input: await readFile(HOOK),
  });
  return `${directory}/hook.cjs`;
}

/** A report that cannot be read gives no results, so that its tests count as not run. */
export async function reportedTests(sandbox: Sandbox): Promise<TestResults> {
  const { stdout } = await sandbox.run(['node', '-e', PRINT_REPORTS, directoryIn(sandbox)], {
    maxStdoutBytes: MAX_REPORT_BYTES,
  });
  const files = stdout
    .toString()
    .split('\n')
    .flatMap((line) => reportSchema.safeParse(jsonIn(line)).data ?? []);
  const tests = files.flatMap(({ name, status, assertionResults }) => {
    const path = name.replace(`${sandbox.workspace}/`, '');
    const own = assertionResults.map((test) => ({
      id: [path, ...test.ancestorTitles.filter(Boolean), test.title].join(' › '),
      status: test.status,
    }));
    // A file that does not load, or whose hook throws, fails with no test of its own failing.
    return status === 'failed' && !own.some((test) => test.status === 'failed') ? [...own, { id: path, status }] : own;
  });
  const having = (wanted: string): string[] => tests.flatMap(({ id, status }) => (status === wanted ? id : []));
  return { passed: having('passed'), failed: having('failed') };
}

function directoryIn({ home }: Sandbox): string {
  return `${home}/.armature-tests`;
}
