// Sends this process's HTTPS requests to a stand-in on loopback, which is still checked against the host's name.
import { readFileSync } from 'node:fs';
import { globalAgent } from 'node:https';
import { connect } from 'node:tls';

/** What a diverted host resolves to, since the gateway wants a public address. Nothing ever connects to it. */
export const PUBLIC_ADDRESS = { address: '93.184.215.14', family: 4 };

/** Returns what undoes it. Test files that run in one process share the agent. */
export function divert({ port, authorityFile }, isDiverted = () => true) {
  const ca = readFileSync(authorityFile);
  const { createConnection } = Object.getPrototypeOf(globalAgent);
  globalAgent.destroy();
  globalAgent.createConnection = (options, ...rest) =>
    isDiverted(options.host)
      ? connect({ host: '127.0.0.1', port, ca, servername: options.host })
      : createConnection.call(globalAgent, options, ...rest);
  return () => delete globalAgent.createConnection;
}
