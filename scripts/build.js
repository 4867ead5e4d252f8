import { chmodSync, cpSync, rmSync } from 'node:fs';
import { execa } from 'execa';

rmSync('dist', { recursive: true, force: true });
await execa({ preferLocal: true, stdio: 'inherit' })`tsc`;
// Role prompts and other assets are read from beside the code that uses them.
cpSync('src', 'dist', { recursive: true, filter: (path) => !path.endsWith('.ts') });
chmodSync('dist/cli/main.js', 0o755);
