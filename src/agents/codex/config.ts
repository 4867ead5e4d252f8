import { isUtf8 } from 'node:buffer';
import type { Sandbox } from '../../core/ports.js';
import { openAiUrl } from '../model-variables.js';

const MAX_LISTING_BYTES = 2 ** 20;

/** Codex's `config.toml`. A JSON string is also a TOML one. */
export function codexConfig(role: string, sandbox: Sandbox, unwantedSkills: string[]): string {
  return `
model_provider = "gateway"
developer_instructions = ${JSON.stringify(role)}
check_for_update_on_startup = false
web_search = "disabled"
# A login shell would replace the image's PATH, and run what setup left in ~/.profile.
allow_login_shell = false

# Keeps out the repository's .codex directory, and the branch's AGENTS.md. The brief has the default branch's.
[projects.${JSON.stringify(sandbox.workspace)}]
trust_level = "untrusted"

[model_providers.gateway]
name = "gateway"
base_url = ${JSON.stringify(openAiUrl(sandbox))}
wire_api = "responses"
# Enough for a hiccup. Armature waits out anything longer without holding a container.
request_max_retries = 1
stream_max_retries = 2

[features]
apps = false
goals = false
hooks = false
plugins = false
shell_snapshot = false
unbounded_connection_retries = false

[agents]
enabled = false

[analytics]
enabled = false

[skills]
include_instructions = false
bundled = { enabled = false }
config = [${unwantedSkills.map((path) => `{ path = ${JSON.stringify(path)}, enabled = false }`).join(', ')}]
`;
}

/**
 * The skills in the working tree and in HOME. A `$name` in the prompt would bring one in as instructions, and Codex can
 * only turn them off one by one. Returns `undefined` if they cannot all be named.
 */
export async function findSkills(sandbox: Sandbox, signal: AbortSignal): Promise<string[] | undefined> {
  const roots = [
    `${sandbox.workspace}/.agents/skills`,
    `${sandbox.workspace}/.codex/skills`,
    `${sandbox.home}/.agents/skills`,
  ];
  // The exit code is ignored, because one of the searched directories is usually missing.
  const { stdout, stdoutTruncated } = await sandbox.run(['find', '-L', ...roots, '-iname', 'SKILL.md', '-print0'], {
    maxStdoutBytes: MAX_LISTING_BYTES,
    signal,
  });
  return stdoutTruncated || !isUtf8(stdout) ? undefined : stdout.toString().split('\0').filter(Boolean);
}
