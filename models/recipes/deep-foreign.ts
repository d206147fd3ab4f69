// What `deep` learns from posts in other languages: people's labels, as the teachers' verdicts on them were not kept.
import type { Example } from '../../src/training/example.js';
import type { Corpora } from './corpora.js';
import {
  addressed,
  contrasted,
  type Lesson,
  logPrior,
  pick,
  random,
  type Shares,
  sample,
  sharesOf,
  TWO_SIDED,
} from './deep-rows.js';
import { type EmotionExample, emoEvent, labelledTable, UMSAB_TRAINED, umsab } from './other-corpora.js';
import { BRIGHTER, brighter, isKeptBack, MOZETIC_TRAINED, mozetic, weibo, wisesight } from './world-corpora.js';

const ADDRESSED_SHARE = 0.3;
/** Rows of each language; the others get the last. Larger markets get more. */
const MOZETIC_ROWS: Record<string, number> = { rus: 4500, spa: 3500, por: 2500, deu: 2000, pol: 2500, other: 700 };
/** Before this row, words of praise and of abuse are spread almost evenly over the labels. */
const HINDI_SOUND_FROM = 920;
const UPSET = ['anger', 'disgust', 'fear', 'sadness'];

/** An emotion tells a post's side, which gives neutral posts to languages whose polarity corpora have none. */
function sideOf({ emotions }: EmotionExample): Shares | undefined {
  const [isGlad, isUpset] = [emotions.includes('joy'), emotions.some((each) => UPSET.includes(each))];
  if (isGlad !== isUpset) return isGlad ? [0.1, 0.88, 0.02] : [0.1, 0.02, 0.88];
  return emotions[0] === 'none' ? [0.76, 0.12, 0.12] : undefined;
}

export async function foreignLessons(corpora: Corpora): Promise<Record<string, Lesson[]>> {
  const joined: Lesson[] = [];
  const labelled = async (all: Example[], count: number, priorStrength?: number): Promise<Lesson[]> => {
    const examples = await corpora.withoutHeldOut(all);
    const prior = logPrior(
      examples.map(({ label }) => label),
      priorStrength,
    );
    const lessons = sample(examples, count).map(({ text, label }): Lesson => {
      const shares = sharesOf(label, 0.1) as Shares;
      return { parts: [text], post: prior === TWO_SIDED ? [0, shares[1], shares[2]] : shares, prior };
    });
    const short = lessons.filter(({ parts }) => parts[0].length < 60);
    for (let made = 0; made < Math.min(count, short.length) / 12; made++)
      joined.push({ ...contrasted(addressed(pick(short)), addressed(pick(short)), pick([' ', '. ', ', '])), prior });
    return lessons.map((lesson) => (random() < ADDRESSED_SHARE ? addressed(lesson) : lesson));
  };
  const trainedOn = (examples: Example[]): Example[] => examples.filter((each) => !isKeptBack(each));

  const sets: Record<string, Lesson[]> = {
    afrisenti: await labelled(await labelledTable(corpora, 'afrisenti-pt/train.tsv.gz'), 800),
    potts: await labelled(await labelledTable(corpora, 'potts/corpus_label_text.tsv.gz'), 1500),
    thai: await labelled(await wisesight(corpora, 'train'), 13_000, 0.5),
    weibo: await labelled(trainedOn(await weibo(corpora, 'train')), 5000),
  };
  for (const language of UMSAB_TRAINED) {
    const examples = await umsab(corpora, language, 'train');
    sets[language] = await labelled(examples.slice(language === 'hindi' ? HINDI_SOUND_FROM : 0), 5400);
  }
  for (const language of MOZETIC_TRAINED)
    sets[`mozetic-${language}`] = await labelled(
      trainedOn(await mozetic(corpora, language)),
      MOZETIC_ROWS[language] ?? MOZETIC_ROWS.other,
    );
  for (const language of BRIGHTER) {
    const posts = await corpora.withoutHeldOut(await brighter(corpora, language, 'train'));
    sets[`brighter-${language}`] = sample(posts, language === 'rus' ? 2000 : 700).map((post) => ({
      parts: [post.text],
      post: sideOf(post),
      emotions: post.emotions,
    }));
  }
  const events = await corpora.withoutHeldOut(await emoEvent(corpora, 'es/train.tsv.gz'));
  sets.emoevent = sample(events, 800).map(({ text, emotions }) => ({ parts: [text], emotions }));
  return { ...sets, joined };
}
