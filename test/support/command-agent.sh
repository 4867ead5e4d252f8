# An agent for the `command` adapter: it asks a model what to do, does it, and reports.
set -e
prompt=$(cat)
reply=$(printf %s "$prompt" | node -e '
  const input = require("node:fs").readFileSync(0, "utf8");
  const { OPENAI_BASE_URL, OPENAI_API_KEY, AGENT_MODEL: model, AGENT_STEP: step } = process.env;
  fetch(`${OPENAI_BASE_URL}/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${OPENAI_API_KEY}` },
    body: JSON.stringify({ model, input, metadata: { step, key: OPENAI_API_KEY } }),
  }).then((reply) => reply.json()).then(({ output }) => console.log(output[0].content[0].text))')
sh -ec "$reply"
