// Loaded into every test, and through NODE_OPTIONS into every process that a test starts.
import { spawnSync } from 'node:child_process';
import net from 'node:net';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;
const guarded = Symbol.for('armature.loopbackOnly');
let channels;

if (!net.Socket.prototype[guarded]) {
  const { connect } = net.Socket.prototype;
  net.Socket.prototype[guarded] = true;
  net.Socket.prototype.connect = function connectToLoopbackOnly(...args) {
    const [first, second] = args.flat();
    const host = typeof first === 'object' ? (first.path ? undefined : first.host) : second;
    if (typeof host !== 'string' || LOOPBACK.test(host) || isCondaForge(host)) return connect.apply(this, args);
    process.nextTick(() => this.destroy(new Error(`Tests may reach only loopback, not ${host}`)));
    return this;
  };
}

/** The one exception: the tests of toolchains install real ones, from where this machine's micromamba gets them. */
function isCondaForge(host) {
  channels ??= JSON.parse(spawnSync('micromamba', ['info', '--json']).stdout ?? '{}').channels ?? [];
  return channels.some((url) => new URL(url).hostname === host);
}
