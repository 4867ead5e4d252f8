// Loaded into every test, and through NODE_OPTIONS into every process that a test starts.
import net from 'node:net';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;
const guarded = Symbol.for('armature.loopbackOnly');

if (!net.Socket.prototype[guarded]) {
  const { connect } = net.Socket.prototype;
  net.Socket.prototype[guarded] = true;
  net.Socket.prototype.connect = function connectToLoopbackOnly(...args) {
    const [first, second] = args.flat();
    const host = typeof first === 'object' ? (first.path ? undefined : first.host) : second;
    if (typeof host !== 'string' || LOOPBACK.test(host)) return connect.apply(this, args);
    process.nextTick(() => this.destroy(new Error(`Tests may reach only loopback, not ${host}`)));
    return this;
  };
}
