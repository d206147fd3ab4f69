// The corpora that only `deep` reads, each with the rows that are kept from it for validation.
import { crc32 } from 'node:zlib';
import Papa from 'papaparse';
import type { GoldLabel } from '../../src/formats/read-files.js';
import type { Example } from '../../src/training/example.js';
import type { CorpusFiles } from './corpus-files.js';
import type { EmotionExample } from './other-corpora.js';

/** Hungarian is left out whole. It has no relative among the others, so it shows how training carries over. */
export const MOZETIC_TRAINED = 'bul deu hrv pol por rus slk slv spa sqi srp swe'.split(' ');
export const BRIGHTER = 'chn deu esp hin mar ptbr ron rus swe ukr'.split(' ');
const BRIGHTER_EMOTIONS = ['anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise'];
const THAI_LABELS: Record<string, GoldLabel> = { pos: 'positive', neg: 'negative', neu: 'neutral', q: 'neutral' };

/** For a corpus with no validation split: one text in `every` is kept back. */
export const isKeptBack = ({ text }: { text: string }, every = 16): boolean => crc32(text) % every === 0;

async function records(corpora: CorpusFiles, file: string): Promise<Record<string, string>[]> {
  return Papa.parse<Record<string, string>>((await corpora.lines(file)).join('\n'), { header: true }).data;
}

export async function mozetic(corpora: CorpusFiles, language: string): Promise<Example[]> {
  return (await corpora.lines(`mozetic-2016/${language}.txt.gz`))
    .join('\n')
    .split(/\n(?=\d+\t)/)
    .flatMap((entry) => {
      const [, label, text] = /^\d+\t(Positive|Negative)\t\\(.+)/s.exec(entry) ?? [];
      return text ? { text, label: label.toLowerCase() as GoldLabel } : [];
    });
}

export async function wisesight(corpora: CorpusFiles, split: string): Promise<Example[]> {
  return (await corpora.lines(`wisesight/${split}.jsonl.gz`))
    .map((line) => JSON.parse(line))
    .map(({ texts, category }) => ({ text: texts, label: THAI_LABELS[category] }));
}

export async function weibo(corpora: CorpusFiles, split: string): Promise<Example[]> {
  return (await corpora.lines(`weibo2018/${split}.txt.gz`)).flatMap((line) => {
    const [, side, text] = /^\d+,([01]),(.+)/s.exec(line) ?? [];
    return text ? { text, label: side === '1' ? ('positive' as const) : ('negative' as const) } : [];
  });
}

/** Indonesian reviews and posts: a corpus, and a language, that are left out whole. */
export async function nusax(corpora: CorpusFiles, split: string): Promise<Example[]> {
  const rows = await records(corpora, `nusax-indonesian/${split}.csv`);
  return rows.map(({ text, label }) => ({ text, label: label as GoldLabel }));
}

export async function brighter(corpora: CorpusFiles, language: string, split: string): Promise<EmotionExample[]> {
  return (await records(corpora, `brighter/${language}.${split}.csv.gz`)).map((row) => {
    const emotions = BRIGHTER_EMOTIONS.filter((emotion) => row[emotion] === '1');
    return { text: row.text, emotions: emotions.length > 0 ? emotions : ['none'] };
  });
}

export async function sarcasm(corpora: CorpusFiles, file: string): Promise<{ text: string; isSarcastic: boolean }[]> {
  const rows = await records(corpora, `isarcasmeval/${file}.csv`);
  return rows.map((row) => ({ text: row.tweet ?? row.text, isSarcastic: row.sarcastic === '1' }));
}

export async function worldTestTexts(corpora: CorpusFiles): Promise<{ text: string }[]> {
  const sets: { text: string }[][] = [
    await wisesight(corpora, 'valid'),
    await wisesight(corpora, 'test'),
    await weibo(corpora, 'test'),
    await sarcasm(corpora, 'task_A_En_test'),
  ];
  for (const language of BRIGHTER) sets.push(await brighter(corpora, language, 'test'));
  return sets.flat();
}
