import { redirect } from '../../gateway/stand-in.js';
import { archive, json, type Publish } from '../project.js';

const TARBALL = 'https://github.com/tools/words/releases/download/v1/words-1.0.0.tgz';
const CODELOAD = 'https://codeload.github.com/tools/marks/legacy.tar.gz/refs/tags/v1';

const library = (name: string, value: string) => ({
  'package.json': json({ name, version: '1.0.0' }),
  'index.js': `module.exports = '${value}';\n`,
});

export const publish: Publish = async (hosts) => {
  hosts.pages
    .set(TARBALL, await archive('tgz', library('words', 'world'), 'package/'))
    .set('https://api.github.com/repos/tools/marks/tarball/v1', redirect(CODELOAD))
    .set(CODELOAD, await archive('tgz', library('marks', '!'), 'tools-marks-1234567/'));
  return {
    files: {
      '.gitignore': 'node_modules/\n',
      'package.json': json({
        packageManager: 'bun@1.3.11',
        dependencies: { ms: '2.1.3', words: TARBALL, marks: 'github:tools/marks#v1' },
      }),
      'shop.ts':
        "import 'ms';\nimport mark from 'marks';\nimport word from 'words';\nexport const greeting = 'Hello ' + word + mark;\n",
      'shop.test.ts': `import { expect, test } from 'bun:test';
import { greeting } from './shop';
test('greets', () => expect(greeting).toMatch(/Hello.* world!/));
`,
    },
    source: 'shop.ts',
    verify: 'bun test',
    downloads: [TARBALL, CODELOAD],
  };
};
