export const NEEDS_DOCKER = '(needs Docker)';
export const NEEDS_CHROMIUM = '(needs Chromium)';

const WANTS = [
  [NEEDS_DOCKER, 'Docker', 'start Docker or set DOCKER_HOST'],
  [NEEDS_CHROMIUM, 'Chromium', 'put chromium or google-chrome on PATH'],
];

/** A Jest reporter that names the tests which were skipped for want of Docker or Chromium. */
export default class SkippedReporter {
  constructor({ testNamePattern }) {
    this.asked = new RegExp(testNamePattern ?? '', 'i');
  }

  onRunComplete(_contexts, { testResults }) {
    for (const [mark, wanted, remedy] of WANTS) {
      const skipped = testResults
        .flatMap((file) => file.testResults)
        .filter(({ status, fullName }) => status === 'pending' && fullName.includes(mark) && this.asked.test(fullName))
        .map(({ ancestorTitles, title }) => [...ancestorTitles, title].join(' › ').replace(` ${mark}`, ''));
      const list = skipped.map((name) => `  ○ ${name}\n`).join('');
      if (list) process.stderr.write(`\nSkipped for want of ${wanted}:\n${list}To run them, ${remedy}.\n`);
    }
  }
}
