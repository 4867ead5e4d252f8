import { describe, expect, test } from '@jest/globals';
import type { Change } from '../../../src/core/run.js';
import { as, block, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
type Runtime = ReturnType<typeof newRuntime>;
const feedback = [{ id: 'review-1', source: 'review' as const, heading: 'ada', text: 'More.' }];
const COMMIT = 'git add -A; git commit -qm work';

/** `<lines added> <lines removed> <path>` for each file of each commit. */
async function touched(runtime: Runtime, { base, head }: Change): Promise<string[]> {
  const log = await runtime.git(head, 'log', '--reverse', '--numstat', '--format=', `${base}..${head}`);
  return log.replaceAll('\t', ' ').split('\n');
}

const built = async (runtime: Runtime) => touched(runtime, as('ready', await runtime.run()).change);

describe("whatever a repository's attributes and modes", () => {
  // Each file is committed before the attributes that would have converted it.
  const history = String.raw`
    printf 'a\r\nb\r\n' | tee old.txt 'old [1] "é".txt' old.lf > old.auto
    printf 'a\r\nb\n' > mixed.bat; printf 'a\nb\n' > run.bat
    printf '$Id: 1234 $\nb\n' > old.c; printf '$Id$\nb\n' > id.c
    printf '\377\376a\000\n\000' > old.ps1; printf 'a\n' > run.ps1
    echo 'not a pointer' > old.bin; echo plain > x.enc
    echo true > run.sh; chmod +x run.sh; ln -s missing link; mkdir lib
    git add -A; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib
    printf '%s\n' '*.txt text' '*.lf eol=lf' '*.auto text=auto' '*.bat text eol=crlf' '*.c ident' \
      '*.ps1 working-tree-encoding=UTF-16' '*.bin filter=lfs -text' '*.enc filter=crypt' > .gitattributes
    git add .gitattributes`;

  test.each([
    ['commits nothing', 'touch -c *; echo 1 > new'],
    ['commits everything', `touch -c *; echo 1 > new; ${COMMIT}`],
    ['deletes .git', 'rm -rf .git; echo 1 > new'],
  ])('only its own file is in the change when the agent %s', async (_, script) => {
    expect(await built(newRuntime(block('implement', script), { history }))).toEqual(['1 0 new']);
  });

  test('an edit to such a file arrives as just that edit, and a new file follows the attributes', async () => {
    const script = String.raw`
      sed -i s/b/c/ old* mixed.bat run.bat id.c x.enc; git checkout old.bin
      printf '\377\376b\000\n\000' > run.ps1; printf 'new\r\n' > new.txt
      grep -q "$(printf '\r')" run.bat; chmod -x run.sh; ln -sf a.txt link`;
    const runtime = newRuntime(block('implement', script), { history });
    const { change } = as('ready', await runtime.run());

    const lines = [
      'id.c',
      'link',
      'mixed.bat',
      '"old [1] \\"\\303\\251\\".txt"',
      'old.auto',
      'old.c',
      'old.lf',
      'old.txt',
      'run.bat',
      'run.ps1',
    ];
    expect((await touched(runtime, change)).sort()).toEqual(
      ['0 0 run.sh', '1 0 new.txt', ...lines.map((path) => `1 1 ${path}`)].sort(),
    );
    expect(await runtime.git(change.head, 'cat-file', '-s', `${change.head}:new.txt`)).toBe('4');
  });

  test.each([
    ['adds attributes', "echo '*.dos text' >> .gitattributes", '1 0 .gitattributes'],
    ['removes attributes', 'rm .gitattributes', '0 8 .gitattributes'],
  ])('no other file is converted when the agent %s', async (_, script, changed) => {
    const runtime = newRuntime(block('implement', `touch -c *; ${script}`), { history, files: { 'a.dos': 'a\r\n' } });
    expect(await built(runtime)).toEqual([changed]);
  });

  test('a resolution converts no file', async () => {
    const runtime = newRuntime(block('resolve', 'touch -c *; echo both > a.txt'), {
      history: String.raw`printf 'a\r\nb\r\n' > old.dos; git add -A; echo '*.dos text' > .gitattributes; git add .gitattributes`,
    });
    const edit = (text: string) => {
      runtime.onGitHub('config', 'core.safecrlf', 'false');
      runtime.onGitHub('checkout', '-qf', '--detach', runtime.base);
      runtime.onGitHub('update-index', '--assume-unchanged', 'old.dos');
      return runtime.commit(runtime.base, { 'a.txt': text });
    };
    const task = {
      kind: 'resolve',
      change: { base: runtime.base, head: edit('ours\n') },
      onto: edit('theirs\n'),
    } as const;
    expect(await touched(runtime, as('ready', await runtime.run(runtime.assign({ task }))).change)).toEqual([
      '1 1 a.txt',
    ]);
  });
});

describe('when the agent runs setup and verify itself', () => {
  const files = {
    'setup.sh': 'echo resolved > lock; chmod +x cli; echo local > "a \\"b\\" "; mkdir -p cache; touch cache/a',
    'check.sh': 'echo fresh > generated; rm -f stale; echo $$ > report.xml; mkdir -p coverage; touch coverage/$$',
    '.gitignore': 'cache\n',
    lock: 'unresolved\n',
    cli: '',
    generated: 'stale\n',
    stale: 'stale\n',
  };
  const options = { files, settings: { setup: ['sh setup.sh'] } };
  const RUN = 'sh setup.sh; sh check.sh';

  test.each([
    ['commits nothing', `${RUN}; echo 1 > new`],
    ['commits everything', `${RUN}; echo 1 > new; ${COMMIT}`],
  ])('what they write stays out, when it %s', async (_, script) => {
    expect(await built(newRuntime(block('implement', script), options))).toEqual(['1 0 new']);
  });

  test('it stays out of a revision, which has no baseline', async () => {
    const runtime = newRuntime(block('implement', 'echo 1 > new') + block('fix', `${RUN}; echo 1 > more`), options);
    const { change } = as('ready', await runtime.run());
    const revised = as('ready', await runtime.run(runtime.assign({ task: { kind: 'revise', change, feedback } })));
    expect(await touched(runtime, revised.change)).toEqual(['1 0 new', '1 0 more']);
  });

  test('it stays out when the agent stops ignoring it', async () => {
    expect(await built(newRuntime(block('implement', 'rm .gitignore'), options))).toEqual(['0 1 .gitignore']);
  });

  test('it alone is no change', async () => {
    as('unchanged', await newRuntime(block('implement', RUN), options).run());
  });

  test("the agent's own changes to those files arrive", async () => {
    const script = `${RUN}; echo more >> lock; echo 1 > cli; git add -f report.xml`;
    expect(await built(newRuntime(block('implement', script), options))).toEqual([
      '1 0 cli',
      '2 1 lock',
      '1 0 report.xml',
    ]);
  });

  test('a commit of nothing but what they rewrite is meant, and arrives', async () => {
    const script = `${RUN}; git commit -qm 'chore: regenerate' generated; echo 1 > new`;
    expect(await built(newRuntime(block('implement', script), options))).toEqual(['1 1 generated', '1 0 new']);
  });
});
