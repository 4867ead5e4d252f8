// Loaded into every Node process of a test command. It has Jest and Vitest write their results beside this file.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');

const runner = /[\\/](jest|vitest)(\.m?js)?$/.exec(process.argv[1] || '');
// A test may run the runner itself, and expects that to behave as usual.
if (runner && !process.env.ARMATURE_IN_RUNNER) {
  process.env.ARMATURE_IN_RUNNER = '1';
  const report = join(__dirname, `${Date.now()}-${process.pid}.json`);
  const flags = {
    jest: ['--json', `--outputFile=${report}`],
    vitest: ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`],
  };
  process.argv.push('--bail=0', ...flags[runner[1]]);

  // Armature judges the failed tests from the report, so the commands that follow the runner must still run.
  process.on('exit', () => {
    if (JSON.parse(readFileSync(report, 'utf8')).numFailedTests > 0) process.exit(0);
  });
}
