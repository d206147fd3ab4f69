// What the shipped learned model is trained on, and how much each part counts.
import type { ClassicModel } from '../../src/scoring/classic/model.js';
import { loadModel } from '../../src/scoring/load-scorer.js';
import { type Layout, layOut } from '../../src/training/learned/draft.js';
import type { Course } from '../../src/training/learned/lessons.js';
import type { Schedule } from '../../src/training/learned/trainer.js';
import { buildVocabulary } from '../../src/training/learned/vocabulary.js';
import type { Corpora } from './corpora.js';
import { inOtherTrades, templatePosts } from './made-up-posts.js';
import { taughtPosts } from './taught-posts.js';
import { TeacherVerdicts, wordDescriptions } from './teacher-outputs.js';

export const SCHEDULE: Schedule = {
  epochs: 3,
  entryRate: 0.1,
  pairRate: 0.12,
  neighbourRate: 0.04,
  denseRate: 0.004,
  caution: 1,
  minPairUses: 3,
  wordDropout: 0.1,
  pairDropout: 0.2,
};
const TAGGED_EVERY = 8;

export async function coursesOf(corpora: Corpora): Promise<Record<string, Course>> {
  const teachers = new TeacherVerdicts();
  const { varied, chatter, named } = await taughtPosts(corpora);
  const airline = await corpora.read('airline');
  const trades = [...airline, ...inOtherTrades(airline)];
  const brands = templatePosts('english').map(({ text, labels }) => ({ text, label: labels[0], topic: 'Acme' }));
  // The engine's own rules read comparisons, so only the names that share a verdict are taught.
  const listed = templatePosts('rivals')
    .filter(({ labels }) => labels[0] === labels[1])
    .flatMap(({ text, labels }) => ['Acme', 'Globex'].map((topic) => ({ text, label: labels[0], topic })));
  const chatty = teachers.taught(chatter);
  // A name tagged on at the end says whom the whole post is about. The corpora's names seldom stand there.
  const tagged = [...chatty.filter((_, index) => index % TAGGED_EVERY === 0), ...brands].map((each) => ({
    ...each,
    text: `${each.text.replace(/@?Acme/g, '')} Acme`,
    topic: 'Acme',
  }));
  return {
    varied: { head: 'post', examples: teachers.taught(varied), weight: 1, offset: 'none' },
    chatter: { head: 'post', examples: chatty, weight: 0.4, offset: 'none' },
    tweeteval: { head: 'post', examples: await corpora.read('tweeteval'), weight: 0.3, offset: 'prior' },
    kaggle: { head: 'post', examples: await corpora.read('kaggle'), weight: 0.2, offset: 'learned' },
    tradePosts: { head: 'post', examples: trades, weight: 0.2, offset: 'learned' },
    brandPosts: { head: 'post', examples: brands, weight: 1.5, offset: 'none' },
    named: { head: 'topic', examples: teachers.taught(named), weight: 0.5, offset: 'none' },
    tagged: { head: 'topic', examples: tagged, weight: 0.5, offset: 'none' },
    topics: { head: 'topic', examples: await corpora.read('topics'), weight: 0.2, offset: 'prior' },
    dong: { head: 'topic', examples: await corpora.read('dong'), weight: 1.5, offset: 'none' },
    brands: { head: 'topic', examples: [...brands, ...listed], weight: 1, offset: 'none' },
    aspects: { head: 'aspect', examples: await corpora.aspects(), weight: 1, offset: 'none' },
  };
}

export async function layoutOf(corpora: Corpora, courses: Course[]): Promise<Layout> {
  const texts = new Set(courses.flatMap(({ examples }) => examples.map(({ text }) => text)));
  const classic = loadModel('classic') as ClassicModel;
  const opinions = await corpora.opinionWords();
  return layOut(buildVocabulary({ texts, descriptions: wordDescriptions(), opinions, classic }));
}
