import type { ProjectFiles } from './project-files.js';

const REQUIREMENTS = /^(requirements([-_](dev|tests?))?|(dev|tests?)[-_]requirements|requirements\/(dev|tests?))\.txt$/;
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
const FOR_TESTS = ['dev', 'test', 'tests', 'testing'];
const PIP = '.venv/bin/pip install';
const PYTEST = '.venv/bin/python -m pytest';

/** Whatever installs it, the project ends up in `.venv`. pytest also runs tests that were written for unittest. */
export async function python(files: ProjectFiles): Promise<{ setup: string[]; verify: string[] } | undefined> {
  const setup = installing(files.paths, (await files.read('pyproject.toml')) ?? '');
  return setup && { setup, verify: files.paths.some((path) => TEST_FILE.test(path)) ? [PYTEST] : [] };
}

function installing(paths: string[], pyproject: string): string[] | undefined {
  if (paths.includes('uv.lock')) {
    return [...tool('uv'), '~/.uv/bin/uv sync --frozen --all-extras', '~/.uv/bin/uv pip install pytest'];
  }
  const venv = 'python3 -m venv .venv';
  if (paths.includes('poetry.lock') || /^\[tool\.poetry\]/m.test(pyproject)) {
    return [...tool('poetry'), venv, '~/.poetry/bin/poetry install --all-extras', `${PIP} pytest`];
  }

  const wanted = paths.filter((path) => REQUIREMENTS.test(path)).map((path) => `-r ${path}`);
  if (paths.includes('setup.py') || /^\[(project|build-system)\]/m.test(pyproject)) {
    // pip only warns of an extra that the project does not have.
    wanted.push(`-e '.[${FOR_TESTS.join(',')}]'`);
  }
  return wanted.length > 0 ? [venv, `${PIP} ${wanted.join(' ')} pytest`] : undefined;
}

/** Installs the tool in an environment of its own, so that its dependencies are not the project's. */
function tool(name: string): string[] {
  return [`python3 -m venv ~/.${name}`, `~/.${name}/bin/pip install ${name}`];
}
