/** What `now` adds to `before`, where both are views of a list that grows at its end and is trimmed at its start. */
export function linesAfter(before: readonly string[], now: readonly string[]): string[] {
  const trimmed = before.findIndex((_, start) => before.slice(start).every((line, index) => line === now[index]));
  return now.slice(trimmed === -1 ? 0 : before.length - trimmed);
}
