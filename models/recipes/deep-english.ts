// What `deep` learns from English posts: the teachers' stored verdicts, mixed with people's labels.
import { Analyzer } from '../../src/analysis/analyzer.js';
import { loadModel } from '../../src/scoring/load-scorer.js';
import type { Example } from '../../src/training/example.js';
import { type Corpora, FILES } from './corpora.js';
import { contrasted, type Lesson, mixed, pick, sample, sharesOf, taughtShares } from './deep-rows.js';
import { goEmotions, newsTargets } from './other-corpora.js';
import { taughtPosts } from './taught-posts.js';
import { TeacherVerdicts } from './teacher-outputs.js';
import { rowOf, rowOfSentence } from './teacher-rows.js';

const JOINTS = [' ', '. ', ', ', ' but ', ', but ', ' while ', ' and ', '. meanwhile '];
/** These are measured on. */
const QUOTING = /\bRT @|[“"]@\w+:/;

export async function englishLessons(corpora: Corpora): Promise<Record<string, Lesson[]>> {
  const teachers = new TeacherVerdicts();
  const lessonOf = (example: Example, peoplesShare = 0.15): Lesson => {
    const { parts } = rowOf(example);
    const verdict = mixed(taughtShares(teachers.on(example)), sharesOf(example.label), peoplesShare);
    if (!example.topic) return { parts, post: verdict };
    return {
      parts,
      post: taughtShares(teachers.on({ text: example.text })),
      towards: parts.slice(1).map(() => verdict),
    };
  };
  const lessons = (examples: Example[], count: number, peoplesShare?: number): Lesson[] =>
    sample(examples, count).map((each) => lessonOf(each, peoplesShare));

  const { varied, chatter, named } = await taughtPosts(corpora);
  const learned = new Analyzer(loadModel('learned'), { drivers: 'none' });
  // The transformer is there for the posts that `learned` misreads, sarcasm among them.
  const misread = [...varied, ...chatter].flatMap((example) => {
    const verdict = teachers.on(example);
    if (!verdict || QUOTING.test(example.text)) return [];
    return { example, excess: learned.analyze(example).score - (verdict.positive - verdict.negative) };
  });
  const misreadBy = (least: number, most: number): Example[] =>
    misread.filter(({ excess }) => excess > least && excess <= most).map(({ example }) => example);

  const topics = [...(await corpora.read('topics')), ...(await corpora.read('earlyTopics'))];
  const airline = (await corpora.read('airline')).filter(({ text }) => !QUOTING.test(text));
  const dong = await corpora.read('dong');
  const short = [...topics, ...airline, ...dong]
    .filter(({ text }) => text.length < 90)
    .map((each) => lessonOf(each))
    .filter(({ parts }) => parts.length === 2);
  const sentences = [await newsTargets(corpora)];
  for (const file of [...FILES.reviews, 'mams/train.xml.gz']) sentences.push(await corpora.annotated(file));
  const targeted = (await corpora.withoutHeldOut(sentences.flat())).filter(
    ({ text, targets }) => targets[0] && text.length < 160,
  );
  const comments = await corpora.withoutHeldOut(await goEmotions(corpora, 'train.tsv.gz'));
  return {
    tweeteval: lessons(await corpora.read('tweeteval'), 24_000),
    topics: lessons(topics, 20_000),
    dong: lessons(dong, 2.2 * dong.length, 0.5),
    airline: lessons(airline, 6000, 0.3),
    election: lessons(await corpora.read('election'), 3000).filter(({ post }) => post),
    overrated: lessons(misreadBy(0.9, 2), 12_000),
    underrated: lessons(misreadBy(-2, -0.9), 6000),
    varied: lessons(
      varied.filter(({ text }) => !QUOTING.test(text)),
      12_000,
    ),
    named: lessons(
      named.filter(({ text }) => !QUOTING.test(text)),
      6000,
    ),
    joined: Array.from({ length: 5000 }, () => contrasted(pick(short), pick(short), pick(JOINTS))),
    sentences: sample(targeted, 4000)
      .map(rowOfSentence)
      .map(({ parts, towards }) => ({ parts, towards: towards?.map((label) => sharesOf(label, 0.15)) })),
    goemotions: sample(comments, 5000).map(({ text, emotions }) => ({ ...lessonOf({ text }), emotions })),
  };
}
