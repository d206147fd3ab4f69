import { entityDecoder } from '../../text/libraries.js';

/** The training script makes the same changes, in the same order. */
const SPELLING: [RegExp, string][] = [
  [/\p{Cf}|\uFE0F|[\u{1F3FB}-\u{1F3FF}]/gu, ''],
  [/[‘’`]/g, "'"],
  [/[“”]/g, '"'],
  [/https?:\/\/\S+|\bhttp\b/g, ' '],
  [/(?:@\w+\s*)+/g, ' @ '],
  [/(.)\1{3,}/gu, '$1$1$1'],
];
/** Normalising sorts a run of marks, in time that grows with its square. No script needs more than this. */
const STACKED_MARKS = /(\p{M}{30})\p{M}+/gu;

export function wordsOf(text: string): string[] {
  const decoded = text.includes('&') ? entityDecoder().decodeHTMLStrict(text) : text;
  let plain = decoded.replace(STACKED_MARKS, '$1').normalize('NFKC').toLowerCase();
  for (const [pattern, replacement] of SPELLING) plain = plain.replace(pattern, replacement);
  return plain.match(/\S+/g) ?? [];
}
