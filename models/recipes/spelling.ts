// Packs the figures of the `eld` package (Apache-2.0), which as JavaScript objects take 150 MB and a quarter of a second to load.
import { KeyTable, keyOf } from '../../src/scoring/key-table.js';
import { type LanguageModel, wholeWordKey } from '../../src/scoring/language/model.js';

interface Published {
  languages: Record<number, string>;
  ngrams: Record<string, Record<number, number>>;
}

const TOP_SCORE = 255;

/** `telling` has the words that tell a language, each with its code. */
export async function spellingTables(
  telling: ReadonlyMap<string, string>,
): Promise<Omit<LanguageModel, 'kind' | 'keys' | 'values'>> {
  const inPackage = (path: string): string => new URL(path, import.meta.resolve('eld/small')).href;
  const { languages, ngrams }: Published = (await import(inPackage('../ngrams/small.js'))).ngramsData;
  // It writes each byte above 127 as a character of its own choosing.
  const { dictionary }: { dictionary: string[] } = await import(inPackage('../dictionary.js'));
  const byteOf = (character: string): string =>
    String.fromCharCode(character === ' ' ? 0x20 : dictionary.indexOf(character));
  const runs = new Map(
    Object.entries(ngrams).map(([run, scores]) => [keyOf(Array.from(run, byteOf).join('')), scores]),
  );
  // `eld` calls Indonesian Malay. It gets the same runs, and wins a tie.
  const codes = [...Object.values(languages), 'id'];
  const [malay, indonesian] = ['ms', 'id'].map((code) => codes.indexOf(code));
  for (const scores of runs.values()) if (malay in scores) scores[indonesian] = Math.min(TOP_SCORE, scores[malay] + 1);
  for (const [word, code] of telling) runs.set(wholeWordKey(word), { [codes.indexOf(code)]: TOP_SCORE });
  const { keys } = KeyTable.of(runs.keys());
  const pairs: number[] = [];
  const starts = Array.from(keys, (key) =>
    pairs.push(
      ...Object.entries(runs.get(key) ?? {})
        .flat()
        .map(Number),
    ),
  );
  return {
    languages: codes.join(' '),
    runKeys: keys,
    runStarts: Int32Array.from([0].concat(starts)),
    runScores: Uint8Array.from(pairs),
  };
}
