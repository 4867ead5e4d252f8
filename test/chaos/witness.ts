// What sandboxes really did, by their own account: the trees that passed verify, and the model requests that were paid for.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { startMockModel } from '../support/mock-model.js';

export const MODEL_KEY = 'dummy-for-the-witness';
/** With the price below, a request costs one dollar. */
const TOKENS = 1000;
/** Long enough for a worker to die with a request under way. */
const THINKING_MS = 100;

export interface Purchase {
  /** The issue that the agent was working on. */
  title: string;
  at: string;
  /** The agent's environment variables. */
  env: string;
  networks: string[];
}

export type Witness = Awaited<ReturnType<typeof startWitness>>;

export async function startWitness() {
  const verifiedTrees = new Set<string>();
  const purchases: Purchase[] = [];
  // A container reaches it as it would a package registry.
  const ledger = createServer(({ url = '' }, response) => {
    verifiedTrees.add(url.slice(1));
    response.end();
  });
  await once(ledger.listen(0, '127.0.0.1'), 'listening');
  const ledgerUrl = `http://127.0.0.1:${(ledger.address() as AddressInfo).port}`;
  const model = await startMockModel(async ({ prompt }) => {
    purchases.push({ ...JSON.parse(prompt), at: new Date().toISOString() });
    await sleep(THINKING_MS);
    return { usage: { output_tokens: TOKENS } };
  });

  return {
    verifiedTrees,
    purchases,
    /** For the service. */
    env: {
      ARMATURE_PACKAGE_HOSTS: ledgerUrl,
      OPENAI_API_KEY: MODEL_KEY,
      OPENAI_BASE_URL: `${model.url}/v1`,
      ARMATURE_PRICES: JSON.stringify({ witness: { input: 0, output: 1e6 / TOKENS } }),
    },
    /** A command that has the checked-out tree noted as verified. */
    attest: `node -e "http.get('${ledgerUrl}/$(git rev-parse 'HEAD^{tree}')', () => process.exit())"`,
    async close() {
      ledger.close().closeAllConnections();
      await model.close();
    },
  };
}

/** A command that asks the model until it is refused, so that any count that was reset shows as spend past a cap. */
export function spendAll(title: string) {
  return `node -e '
    const input = JSON.stringify({ title: "${title}", env: JSON.stringify(process.env), networks: Object.keys(os.networkInterfaces()) });
    const ask = () => http.request(process.env.OPENAI_BASE_URL + "/responses", { method: "POST" }, (reply) =>
      reply.statusCode === 200 ? reply.resume().on("end", ask) : process.exit(),
    ).end(JSON.stringify({ model: "witness", max_output_tokens: ${TOKENS}, input }));
    ask()'`;
}
