import { afterAll, beforeAll, describe, expect } from '@jest/globals';
import { type Browser, chromium, type Page } from 'playwright-core';
import which from 'which';
import { NEEDS_CHROMIUM } from './skipped-reporter.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-quic'];
const [executablePath] = (
  await Promise.all(['chromium', 'chromium-browser', 'google-chrome'].map((name) => which(name, { nothrow: true })))
).filter((path) => path !== null);

/**
 * A `describe` whose tests can open pages in Chromium. Without one on PATH they are skipped, or in CI fail.
 * No page may throw, break its content security policy, or ask for anything beyond loopback.
 */
export function describeWithBrowser(title: string, body: (newPage: () => Promise<Page>) => void) {
  (executablePath || process.env.CI === 'true' ? describe : describe.skip)(`${title} ${NEEDS_CHROMIUM}`, () => {
    const faults: string[] = [];
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: QUIET });
    });
    afterAll(async () => {
      await browser.close();
      expect(faults).toEqual([]);
    });
    body(async () => {
      const page = await browser.newPage();
      page.on('pageerror', ({ message }) => faults.push(message));
      page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
      page.on(
        'request',
        (request) => !/^http:\/\/(127\.0\.0\.1|localhost):/.test(request.url()) && faults.push(request.url()),
      );
      return page;
    });
  });
}
