import { isHangul, segmenter } from '../text/unspaced.js';
import { isListed } from '../topics/word-forms.js';

const KATAKANA = /^[ァ-ー]+$/;
const ONE_HAN = /^[\u3400-\u9fff]$/;
/** Hiragana alone are particles and endings, and Hangul's loose letters are faces and laughter. */
const GRAMMAR = /^[ぁ-ゟー\u1100-\u11ff]+$/;
const KOREAN_VERB_END = /[요다까네죠고서데면게지]$/;
const SHORTEST_KOREAN_WORD = 2;
const LONGEST_JOINED_NAME = 3;

export interface UnspacedWord {
  text: string;
  isFiller: boolean;
}

/** The noun that a Korean word starts with, and what follows it. */
function koreanWords(word: string, filler: ReadonlySet<string>): UnspacedWord[] {
  let cut = SHORTEST_KOREAN_WORD;
  while (cut < word.length && !isListed('korean particle', word.slice(cut)) && !isListed('korean verb', word[cut]))
    cut++;
  const [noun, rest] = [word.slice(0, cut), word.slice(cut)];
  if (rest === '')
    return [{ text: word, isFiller: word.length < 2 || filler.has(word) || (cut > 2 && KOREAN_VERB_END.test(word)) }];
  return [
    { text: noun, isFiller: filler.has(noun) || filler.has(word) },
    { text: rest, isFiller: true },
  ];
}

/** The words in a run of letters without spaces. The pieces of a name that the dictionary lacks are joined again. */
export function unspacedWords(run: string, filler: ReadonlySet<string>): UnspacedWord[] {
  if (isHangul(run.charCodeAt(0))) return koreanWords(run.replace(/[^가-힣].*/, ''), filler);
  const words: UnspacedWord[] = [];
  let isAfterLoneHan = false;
  for (const { segment: text } of segmenter().segment(run)) {
    const last = words.at(-1);
    const isFiller = GRAMMAR.test(text) || filler.has(text);
    const isLoneHan = !isFiller && ONE_HAN.test(text);
    const joinsHan = isLoneHan && isAfterLoneHan && (last?.text.length ?? 0) < LONGEST_JOINED_NAME;
    if (last && (joinsHan || (KATAKANA.test(text) && KATAKANA.test(last.text)))) last.text += text;
    else words.push({ text, isFiller });
    isAfterLoneHan = isLoneHan;
  }
  return words;
}
