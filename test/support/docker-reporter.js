export const NEEDS_DOCKER = '(needs Docker)';

/** A Jest reporter that names the tests which were skipped for want of Docker. */
export default class DockerReporter {
  constructor({ testNamePattern }) {
    this.asked = new RegExp(testNamePattern ?? '', 'i');
  }

  onRunComplete(_contexts, { testResults }) {
    const skipped = testResults
      .flatMap((file) => file.testResults)
      .filter(
        ({ status, fullName }) => status === 'pending' && fullName.includes(NEEDS_DOCKER) && this.asked.test(fullName),
      )
      .map(({ ancestorTitles, title }) => [...ancestorTitles, title].join(' › ').replace(` ${NEEDS_DOCKER}`, ''));
    if (skipped.length === 0) return;
    const list = skipped.map((name) => `  ○ ${name}\n`).join('');
    process.stderr.write(`\nSkipped for want of Docker:\n${list}To run them, start Docker or set DOCKER_HOST.\n`);
  }
}
