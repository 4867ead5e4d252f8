// What every sandbox may read. No outsider may be able to see these requests, so a host that outsiders share is
// listed only with its owner's path. Hosts that are only redirected to are absent: the gateway follows those itself.

export const USUAL_HOSTS = [
  // Node
  'registry.npmjs.org',
  'registry.yarnpkg.com',
  'repo.yarnpkg.com',
  'nodejs.org',
  'binaries.prisma.sh',
  // Python
  'pypi.org',
  'files.pythonhosted.org',
  // Go, within the limits of go-proxy.ts
  'proxy.golang.org',
  'sum.golang.org',
  // Rust
  'index.crates.io',
  'static.crates.io',
  'static.rust-lang.org',
  // Ruby
  'rubygems.org',
  'index.rubygems.org',
  // Maven and Gradle
  'repo.maven.apache.org',
  'repo1.maven.org',
  'plugins.gradle.org',
  'services.gradle.org',
  'maven.google.com',
  'dl.google.com/dl/android/maven2',
  // .NET
  'api.nuget.org',
  // PHP
  'repo.packagist.org',
  'packagist.org',
  'getcomposer.org',
  // Playwright
  'cdn.playwright.dev',
  'playwright.download.prss.microsoft.com',
  'playwright.azureedge.net',
  // Puppeteer and chromedriver
  'googlechromelabs.github.io/chrome-for-testing',
  'storage.googleapis.com/chrome-for-testing-public',
  'storage.googleapis.com/chromium-browser-snapshots',
  'chromedriver.storage.googleapis.com',
  'product-details.mozilla.org',
  'archive.mozilla.org/pub/firefox',
  // Cypress
  'download.cypress.io',
  'cdn.cypress.io',
];

/** Here a query can sign a request as an outsider's account, whose logs would then show it. */
export const SHARED_STORAGE = /(^|\.)storage\.googleapis\.com$/;

/** Installers go on without these, so to report them as refused would only hide the real cause of a failure. */
export const DISPENSABLE = [
  // Cargo and uv try this before they fetch.
  /^https:\/\/api\.github\.com\/repos\/[^/]+\/[^/]+\/commits\//,
  // Composer reports each download, and asks about advisories with a POST.
  /^https:\/\/packagist\.org\/(downloads|api\/security-advisories)\/$/,
];
