import { redirect } from '../../gateway/stand-in.js';
import { archive, hash, json, type Publish } from '../project.js';

const TARBALL = 'https://registry.npmjs.org/words/-/words-1.0.0.tgz';
const CODELOAD = 'https://codeload.github.com/tools/marks/legacy.tar.gz/refs/tags/v1';

const library = (name: string, value: string) => ({
  'package.json': json({ name, version: '1.0.0' }),
  'index.js': `module.exports = '${value}';\n`,
});

export const publish: Publish = async (hosts) => {
  const tarball = await archive('tgz', library('words', 'world'), 'package/');
  const dist = { tarball: TARBALL, integrity: `sha512-${hash('sha512', tarball, 'base64')}` };
  const versions = { '1.0.0': { name: 'words', version: '1.0.0', dist } };
  hosts.pages
    .set('https://registry.npmjs.org/words', json({ name: 'words', 'dist-tags': { latest: '1.0.0' }, versions }))
    .set(TARBALL, tarball)
    .set('https://api.github.com/repos/tools/marks/tarball/v1', redirect(CODELOAD))
    .set(CODELOAD, await archive('tgz', library('marks', '!'), 'tools-marks-1234567/'));
  return {
    files: {
      '.gitignore': 'node_modules/\n',
      'package.json': json({
        packageManager: 'bun@1.3.11',
        dependencies: { words: '^1.0.0', marks: 'github:tools/marks#v1' },
      }),
      'shop.ts':
        "import mark from 'marks';\nimport word from 'words';\nexport const greeting = 'Hello ' + word + mark;\n",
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
