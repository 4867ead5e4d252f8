import type { Box } from '../core/ports.js';
import { openAiUrl } from './model-variables.js';

/** Codex's `config.toml`. A JSON string is also a TOML one. */
export function codexConfig(role: string, box: Box): string {
  return `
model_provider = "gateway"
developer_instructions = ${JSON.stringify(role)}
check_for_update_on_startup = false
web_search = "disabled"
# A login shell would replace the image's PATH, and run what setup left in ~/.profile.
allow_login_shell = false

# Keeps out the repository's .codex directory, and the branch's AGENTS.md. The brief has the default branch's.
[projects.${JSON.stringify(box.workspace)}]
trust_level = "untrusted"

[model_providers.gateway]
name = "gateway"
base_url = ${JSON.stringify(openAiUrl(box))}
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
`;
}
