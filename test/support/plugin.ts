import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes a plugin whose skills each say their own name, and returns its directory. */
export function writePlugin(directory: string, name: string, skills: string[], more: Record<string, string> = {}) {
  const files = {
    '.claude-plugin/plugin.json': JSON.stringify({ name }),
    ...Object.fromEntries(
      skills.map((skill) => [
        `skills/${skill}/SKILL.md`,
        `---\nname: ${skill}\ndescription: Use for ${skill}.\n---\n\nThese are the steps of ${skill}.\n`,
      ]),
    ),
    ...more,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  return directory;
}
