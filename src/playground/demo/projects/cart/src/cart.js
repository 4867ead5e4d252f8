/** In cents. */
export function subtotal(lines) {
  return lines.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
}
