/** The value that `text` holds, or `undefined` where it is not JSON. */
export function jsonIn(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
