import { archive, hash, type Publish } from '../project.js';

const MODULE = 'words.example/words';
const VERSION = `https://proxy.golang.org/${MODULE}/@v/v1.0.0`;
const WORDS = { 'go.mod': `module ${MODULE}\n`, 'words.go': 'package words\n\nconst World = "world"\n' };

/** Git's archive has an entry for the folder itself, and Go counts it. */
const FOLDER = '';

/** https://go.dev/ref/mod#go-sum-files */
function checksum(files: Record<string, string>, prefix = '') {
  const lines = Object.entries(files).map(([path, text]) => `${hash('sha256', text)}  ${prefix}${path}\n`);
  return `h1:${hash('sha256', lines.join(''), 'base64')}`;
}

export const publish: Publish = async (hosts) => {
  const prefix = `${MODULE}@v1.0.0/`;
  hosts.pages
    .set(`${VERSION}.info`, '{"Version":"v1.0.0"}')
    .set(`${VERSION}.mod`, WORDS['go.mod'])
    .set(`${VERSION}.zip`, await archive('zip', WORDS, prefix));
  return {
    files: {
      'go.mod': `module shop\n\ngo 1.24\n\nrequire ${MODULE} v1.0.0\n`,
      'go.sum': `${MODULE} v1.0.0 ${checksum({ [FOLDER]: '', ...WORDS }, prefix)}
${MODULE} v1.0.0/go.mod ${checksum({ 'go.mod': WORDS['go.mod'] })}
`,
      // cgo shows that Go has found the C compiler.
      'shop.go': `package shop

// static char mark() { return '!'; }
import "C"
import "${MODULE}"

func Greet() string { return "Hello " + words.World + string(rune(C.mark())) }
`,
      'shop_test.go': `package shop

import ("strings"; "testing")

func Test_greets(t *testing.T) { if !strings.Contains(Greet(), "Hello") { t.Fatal(Greet()) } }
`,
    },
    source: 'shop.go',
    verify: 'go test ./...',
    downloads: [`${VERSION}.zip`],
  };
};
