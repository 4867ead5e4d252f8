import { setFlagsFromString } from 'node:v8';

/**
 * V8's defaults suit a process that computes, and the service mostly waits. Both flags are read whenever they apply,
 * and not only at start, so they work however Node was called. Call this before the service's code is loaded.
 */
export function spareMemory(): void {
  // Loading alone would grow the young generation to 32 MB, or more in later releases of Node.
  setFlagsFromString('--semi-space-growth-factor=1');
  // The HTTP parser behind `fetch` is WebAssembly. Optimising it takes 30 MB, to save microseconds a request.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
}
