// Ways to cut and spoil a stream of bytes, for property tests.
import fc from 'fast-check';

/** Places in a stream, in thousandths of its length. */
export const cuts = fc.array(fc.nat(1000), { minLength: 2, maxLength: 40 });

export const junk = fc
  .oneof(
    fc.uint8Array(),
    fc.json().map((json) => `${json}\n`),
    fc.json().map((json) => `data: ${json}\n\n`),
    fc.constantFrom('\n', '\r', '\uFEFF', '\0', '{"type":', '\u001B[31mwarning\u001B[0m\n'),
  )
  .map((noise) => Buffer.from(noise));

/** One more chunk than there are cuts. */
export function chunksOf(whole: Buffer, at: number[]): Buffer[] {
  const offsets = at.map((place) => Math.floor((whole.length * place) / 1000)).sort((a, b) => a - b);
  return [0, ...offsets].map((start, index) => whole.subarray(start, offsets[index]));
}
