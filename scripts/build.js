import { chmodSync, cpSync, rmSync } from 'node:fs';
import { execa } from 'execa';

rmSync('dist', { recursive: true, force: true });
const run = execa({ preferLocal: true, stdio: 'inherit' });
await Promise.all([run`tsc`, run`tsc --project src/server/browser`]);
// Role prompts and other assets are read from beside the code that uses them.
cpSync('src', 'dist', { recursive: true, filter: (path) => !/\.ts$|server.browser$/.test(path) });
chmodSync('dist/cli/main.js', 0o755);
