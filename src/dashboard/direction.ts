const NOT_WORDS = /[@#]\w[\w.@-]*|\w+:\/\/\S+/g;
const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}]/gu;

/** That of most of a post's letters. A browser goes by the first, which is so often a handle's or a brand's. */
export function directionOf(text: string): 'rtl' | 'ltr' {
  const words = text.replace(NOT_WORDS, '');
  return 2 * (words.match(RIGHT_TO_LEFT)?.length ?? 0) > (words.match(/\p{L}/gu)?.length ?? 0) ? 'rtl' : 'ltr';
}
