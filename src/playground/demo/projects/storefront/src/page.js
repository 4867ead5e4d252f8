export function page(heading, lines) {
  return [heading, '='.repeat(heading.length), ...lines].join('\n');
}
