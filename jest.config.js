import { availableParallelism } from 'node:os';

export default {
  roots: ['<rootDir>/test'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
  setupFiles: ['<rootDir>/test/support/loopback-only.js'],
  reporters: ['default', '<rootDir>/test/support/skipped-reporter.js'],
  testSequencer: '<rootDir>/test/support/slowest-first.js',
  // Most tests wait on processes of their own, so Jest's default of leaving a core free would idle it.
  maxWorkers: Math.min(availableParallelism() + 1, 6),
  workerIdleMemoryLimit: '1GB',
  testTimeout: 120_000,
};
