import { closest, distance } from 'fastest-levenshtein';

const SHORTCODE = /(?<![\p{L}\p{N}]):[\w+-]+:|:[\w+-]+:(?![\p{L}\p{N}])/gu;
const KEYCAP = /[\d#*]\uFE0F?\u20E3/gu;
const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]/gu;

/** Whether two statuses or labels are one name, whatever their case, spacing, punctuation and emoji. */
export function sameName(a: string, b: string): boolean {
  return nameKey(a) === nameKey(b);
}

/** A name's letters and digits; or, where it has none, its symbols. */
export function nameKey(name: string): string {
  const words = fold(name.replace(KEYCAP, '').replace(/\p{Extended_Pictographic}/gu, ''))
    .replace(SHORTCODE, '')
    .replace(UNSEEN, '')
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
  return words || fold(name).replace(UNSEEN, '');
}

/** Returns the known word of which `typed` is probably a typo. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const key = nameKey(typed);
  const keys = known.map(nameKey);
  if (keys.length === 0) return undefined;
  const best = closest(key, keys);
  const isNear = distance(key, best) <= Math.min(2, key.length / 2);
  return known[keys.findIndex((other) => (isNear ? other === best : key.length > 3 && other.startsWith(key)))];
}

// Going through upper case makes ß match SS, and ς match σ.
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');
}
