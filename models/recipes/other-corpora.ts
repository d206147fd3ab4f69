// The corpora that only the transformers read: other languages, emotions, and sentences with several targets.
import type { AnnotatedSentence } from '../../src/formats/aspects/annotated.js';
import type { GoldLabel } from '../../src/formats/read-files.js';
import type { Example } from '../../src/training/example.js';
import type { CorpusFiles } from './corpus-files.js';

export const LABELS: GoldLabel[] = ['negative', 'neutral', 'positive'];
/** UMSAB's Spanish is non-commercial, so it is only ever measured on. */
export const UMSAB_TRAINED = ['arabic', 'french', 'german', 'italian', 'portuguese', 'hindi'];

/** GoEmotions' own grouping of its labels. */
const EKMAN = {
  none: 'neutral',
  anger: 'anger annoyance disapproval',
  disgust: 'disgust',
  fear: 'fear nervousness',
  joy: 'joy amusement approval excitement gratitude love optimism relief pride admiration desire caring',
  sadness: 'sadness disappointment embarrassment grief remorse',
  surprise: 'surprise realization confusion curiosity',
};

export interface EmotionExample {
  text: string;
  emotions: string[];
}

async function table(corpora: CorpusFiles, file: string): Promise<string[][]> {
  return (await corpora.lines(file)).map((line) => line.split('\t'));
}

export async function umsab(corpora: CorpusFiles, language: string, split: string): Promise<Example[]> {
  const labels = await corpora.lines(`umsab/${language}/${split}_labels.txt`);
  const texts = await corpora.lines(`umsab/${language}/${split}_text.txt`);
  return texts.map((text, line) => ({ text, label: LABELS[Number(labels[line])] }));
}

/** AfriSenti and PotTS, whose two columns come in either order. */
export async function labelledTable(corpora: CorpusFiles, file: string): Promise<Example[]> {
  return (await table(corpora, file)).flatMap((cells) => {
    const label = LABELS.find((each) => cells.includes(each));
    return label ? { text: cells[1 - cells.indexOf(label)], label } : [];
  });
}

export async function goEmotions(corpora: CorpusFiles, file: string): Promise<EmotionExample[]> {
  const groups = (await corpora.lines('goemotions/labels.txt')).map(
    (label) => Object.entries(EKMAN).find(([, members]) => members.split(' ').includes(label))?.[0] as string,
  );
  return (await table(corpora, `goemotions/${file}`)).map(([text, labels]) => ({
    text,
    emotions: [...new Set(labels.split(',').map((label) => groups[Number(label)]))],
  }));
}

export async function emoEvent(corpora: CorpusFiles, file: string): Promise<EmotionExample[]> {
  return (await table(corpora, `emoevent/${file}`))
    .slice(1)
    .filter((cells) => cells.length === 5)
    .map(([, , text, , emotion]) => ({
      text: text.replace(/\bUSER\b/g, '@user').replace(/\bHASHTAG\b|\bURL\b|"/g, ''),
      emotions: [emotion === 'others' ? 'none' : emotion],
    }));
}

export async function newsTargets(corpora: CorpusFiles): Promise<AnnotatedSentence[]> {
  return (await corpora.lines('newsmtsc/train.jsonl.gz')).map((line) => {
    const { sentence_normalized: text, targets } = JSON.parse(line) as {
      sentence_normalized: string;
      targets: { from: number; to: number; mention: string; polarity: number }[];
    };
    return {
      text,
      targets: targets.map(({ from, to, mention, polarity }) => ({
        term: mention,
        span: { start: from, end: to },
        label: LABELS[polarity / 2 - 1],
      })),
    };
  });
}
