import { redirect } from '../../gateway/stand-in.js';
import { archive, json, type Publish } from '../project.js';

const COMMIT = '12345678'.repeat(5);
const ZIPBALL = `https://api.github.com/repos/tools/words-php/zipball/${COMMIT}`;
const CODELOAD = `https://codeload.github.com/tools/words-php/legacy.zip/${COMMIT}`;

export const publish: Publish = async (hosts) => {
  const dist = { type: 'zip', url: ZIPBALL, reference: COMMIT, shasum: '' };
  const words = { name: 'tools/words', version: '1.0.0', dist, autoload: { files: ['words.php'] } };
  const root = { 'metadata-url': '/p2/%package%.json', 'notify-batch': 'https://packagist.org/downloads/' };
  hosts.pages
    .set('https://repo.packagist.org/packages.json', json({ packages: [], ...root }))
    .set('https://repo.packagist.org/p2/tools/words.json', json({ packages: { 'tools/words': [words] } }))
    .set(ZIPBALL, redirect(CODELOAD))
    .set(CODELOAD, await archive('zip', { 'words.php': "<?php const WORLD = 'world';\n" }, 'words/'));
  return {
    // Like most libraries it has no lock file. It needs a newer PHP than Debian 12 has, for Composer as well.
    files: {
      '.gitignore': 'vendor/\ncomposer.lock\n',
      'composer.json': json({
        require: { php: '^8.3', 'ext-dom': '*', 'tools/words': '^1.0' },
        autoload: { files: ['src/shop.php'] },
        scripts: { test: '@php tests/shop.php' },
      }),
      'src/shop.php': "<?php function greet(): string { return 'Hello ' . WORLD; }\n",
      'tests/shop.php': `<?php require 'vendor/autoload.php';
if (!str_contains(greet(), 'Hello')) throw new Exception('It no longer greets.');
`,
    },
    source: 'src/shop.php',
    verify: 'composer test',
    downloads: [CODELOAD],
  };
};
