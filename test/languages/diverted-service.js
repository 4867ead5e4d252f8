// Loaded into the service. The stand-in plays every host but those that toolchains come from.
import dns from 'node:dns/promises';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from 'node:net';
import { divert, PUBLIC_ADDRESS } from '../gateway/divert.js';

const { realHosts, ...standIn } = JSON.parse(process.env.STAND_IN);
const isReal = (host) => realHosts.includes(host);

divert(standIn, (host) => !isReal(host));
const { lookup } = dns;
dns.lookup = async (host, options) => (isReal(host) || host === '127.0.0.1' ? lookup(host, options) : [PUBLIC_ADDRESS]);
syncBuiltinESMExports();

const { connect } = Socket.prototype;
await import('../support/loopback-only.js');
const guarded = Socket.prototype.connect;
Socket.prototype.connect = function connectToLoopbackOrRealHost(...args) {
  return (isReal(args.flat()[0]?.host) ? connect : guarded).apply(this, args);
};
