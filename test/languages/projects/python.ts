import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { archive, type Files, type Publish, requireDebian } from '../project.js';

const DEBIAN = '/usr/lib/python3/dist-packages';
const PYTEST = 'https://files.pythonhosted.org/packages/pytest-7.2.1-py3-none-any.whl';
const WORDS = 'https://github.com/tools/words-py/releases/download/v1/words-1.0-py3-none-any.whl';
const MARKS = 'https://github.com/tools/marks-py';

function wheel(name: string, version: string, files: Files) {
  const info = `${name}-${version}.dist-info`;
  return archive('zip', {
    ...files,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  });
}

/** Debian's pytest, with what it imports. */
function pytestFiles(): Files {
  requireDebian(`${DEBIAN}/pytest`, 'python3-pytest');
  const paths = ['pytest', '_pytest', 'pluggy', 'iniconfig', 'packaging', 'attr'].flatMap((name) =>
    readdirSync(join(DEBIAN, name), { recursive: true, encoding: 'utf8' }).map((path) => join(name, path)),
  );
  const sources = [...paths, 'py.py'].filter((path) => path.endsWith('.py'));
  return Object.fromEntries(sources.map((path) => [path, readFileSync(join(DEBIAN, path))]));
}

export const publish: Publish = async (hosts) => {
  const page = `<!DOCTYPE html><a href="${PYTEST}">pytest</a>`;
  hosts.pages
    .set('https://pypi.org/simple/pytest/', (reply) => reply.writeHead(200, { 'content-type': 'text/html' }).end(page))
    .set(PYTEST, await wheel('pytest', '7.2.1', pytestFiles()))
    .set(WORDS, await wheel('words', '1.0', { 'words.py': 'WORLD = "world"\n' }));
  // It is its own build backend, so that the stand-in need not have one.
  const built = await wheel('marks', '1.0', { 'marks.py': 'MARK = "!"\n' });
  await hosts.repository(MARKS, {
    'pyproject.toml': '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
    'backend.py': `def build_wheel(directory, *_, **__):
    with open(directory + "/marks-1.0-py3-none-any.whl", "wb") as file:
        file.write(bytes.fromhex("${built.toString('hex')}"))
    return "marks-1.0-py3-none-any.whl"
`,
  });
  return {
    files: {
      '.gitignore': '.venv/\n__pycache__/\n',
      '.python-version': '3.12\n',
      'requirements.txt': `words @ ${WORDS}\nmarks @ git+${MARKS}.git@v1\n`,
      'shop.py': 'from marks import MARK\nfrom words import WORLD\n\nGREETING = "Hello " + WORLD + MARK\n',
      'test_shop.py': `import sys
import shop

def test_greets():
    assert sys.version_info[:2] == (3, 12)
    assert "Hello" in shop.GREETING
`,
    },
    source: 'shop.py',
    verify: 'pytest',
    downloads: [PYTEST, WORDS, `${MARKS}.git/git-upload-pack`],
  };
};
