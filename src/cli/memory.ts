import { setFlagsFromString } from 'node:v8';

/** Loads the service in some 50 MB less. V8 reads these flags whenever they apply, so they work however Node was called. */
export async function loadSparingly<Code>(load: () => Promise<Code>): Promise<Code> {
  // The HTTP parser behind `fetch` is WebAssembly. Optimising it takes 30 MB, to save microseconds a request.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  // All that is loaded survives, which V8 takes as a reason to grow its young generation. Only real work should.
  setFlagsFromString('--semi-space-growth-factor=1');
  const code = await load();
  setFlagsFromString('--semi-space-growth-factor=2');
  return code;
}
