// Two of V8's defaults that do not suit Armature. It reads these flags whenever they apply, so they can be set late.
import { setFlagsFromString } from 'node:v8';

/** The HTTP parser behind `fetch` is WebAssembly. Optimising it takes tens of megabytes, and saves microseconds. */
export function leaveWasmUnoptimised(): void {
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
}

/** Nearly all that start-up allocates survives, which V8 takes as a reason to grow its young generation. */
export function holdYoungGeneration(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
}

export function releaseYoungGeneration(): void {
  setFlagsFromString('--semi-space-growth-factor=2');
}
