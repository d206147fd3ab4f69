// Sarcasm, and plain posts from the same sources, so that the network does not learn the source instead.
//
// models/teacher/earlier-deep.json has 0.2.0's `deep` label of each post that has none from people. Its `negative` and
// `neutral` list the posts whose positive label was wrong (model-labelled).
import { readFileSync } from 'node:fs';
import type { GoldLabel } from '../../src/formats/read-files.js';
import type { Example } from '../../src/training/example.js';
import type { Corpora } from './corpora.js';
import { addressed, type Lesson, random, type Shares, sample, sharesOf } from './deep-rows.js';
import { isKeptBack, sarcasm } from './world-corpora.js';

type Earlier = Record<'labels', string> & Partial<Record<'negative' | 'neutral', string>>;
/** `isCorrected` posts were shown as praise. */
type BrandPost = Example & { isCorrected: boolean };

const EARLIER: Record<string, Earlier> = JSON.parse(
  readFileSync(new URL('../teacher/earlier-deep.json', import.meta.url), 'utf8'),
);
const LABELS: Record<string, GoldLabel> = { '+': 'positive', '-': 'negative', '0': 'neutral' };
/** Most sarcasm complains, and next to none praises. */
const SARCASTIC: Shares = [0.27, 0.01, 0.72];
const EARLIER_DOUBT = 0.2;
export const isKeptForSarcasm = (post: { text: string }): boolean => isKeptBack(post, 4);

export async function brandPosts(corpora: Corpora, language: 'french' | 'spanish'): Promise<BrandPost[]> {
  const earlier = EARLIER[language];
  return (await corpora.lines(`brand-posts-unlabelled/${language}.txt`)).map((text, line) => {
    const corrected = (['negative', 'neutral'] as const).find((side) => earlier[side]?.split(' ').includes(`${line}`));
    return { text, label: corrected ?? LABELS[earlier.labels[line]], isCorrected: corrected !== undefined };
  });
}

export async function sarcasmLessons(corpora: Corpora): Promise<Record<string, Lesson[]>> {
  const posts = await sarcasm(corpora, 'train.En');
  const trained = async <T extends { text: string }>(all: T[]): Promise<T[]> =>
    corpora.withoutHeldOut(all.filter((post) => !isKeptForSarcasm(post)));
  const sincere = posts
    .filter(({ isSarcastic }) => !isSarcastic)
    .map(({ text }, at) => ({ text, label: LABELS[EARLIER.sincere.labels[at]] }));
  const praise = sincere.filter(({ label }) => label === 'positive');
  const lessons: Lesson[] = [
    ...sample(await trained(posts.filter(({ isSarcastic }) => isSarcastic)), 4000).map(({ text }) => ({
      parts: [text],
      post: SARCASTIC,
    })),
    ...sample(await trained([...sincere, ...praise]), 2600).map(({ text, label }) => ({
      parts: [text],
      post: sharesOf(label, EARLIER_DOUBT),
    })),
  ];
  return { sarcasm: lessons.map((lesson) => (random() < 0.2 ? addressed(lesson) : lesson)) };
}

export async function brandLessons(corpora: Corpora): Promise<Record<string, Lesson[]>> {
  const all = [...(await brandPosts(corpora, 'french')), ...(await brandPosts(corpora, 'spanish'))];
  const posts = (await corpora.withoutHeldOut(all)).filter((post) => !isKeptForSarcasm(post));
  const lessons = (isWanted: (post: BrandPost) => boolean, count: number): Lesson[] =>
    sample(posts.filter(isWanted), count).map(({ text, label, isCorrected }) => {
      const lesson = { parts: [text], post: sharesOf(label, isCorrected ? undefined : EARLIER_DOUBT) };
      return text.includes('@') ? addressed(lesson) : lesson;
    });
  return {
    brands: [
      ...lessons(({ isCorrected }) => isCorrected, 700),
      ...lessons(({ label }) => label === 'positive', 400),
      ...lessons(({ label }) => label !== 'positive', 900),
    ],
  };
}
