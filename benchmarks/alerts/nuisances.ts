import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import { fingerprintOf } from '../../src/text/fingerprint.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';
import { TOPIC } from './pool.js';
import type { ExtraPost, Stream } from './stream.js';

type Disturbance = (stream: Stream) => void;

const SUPPORT_ACCOUNTS = Array.from({ length: 40 }, (_, index) => `acme_help${index}`);

const pick = <T>({ random }: Stream, items: readonly T[]): T => items[Math.floor(random() * items.length)];
const anyWord = (stream: Stream): string => pick(stream, pick(stream, stream.pool.all).text.split(' '));

const extra =
  (posts: number, minutes: number, postFor: (stream: Stream) => () => ExtraPost): Disturbance =>
  (stream) =>
    stream.play(minutes, { extra: { perMinute: posts / minutes, post: postFor(stream) } });

/** One of the pool's complaints that is long enough to have a fingerprint, as `vary` changes it each time. */
const copies = (vary: (text: string, stream: Stream) => string) => (stream: Stream) => {
  const { text } = pick(
    stream,
    stream.pool.angry.filter((tweet) => fingerprintOf(tweet.text).length > 0),
  );
  return () => ({ text: vary(text, stream) });
};

const dressed = copies(
  (text, { random }) => `@u${Math.floor(random() * 1e6)} ${text} https://t.co/${random().toString(36).slice(2)}`,
);
const extended = copies((text, stream) => `${text} ${anyWord(stream)}`);

/** Replies in the words of the pool's complaints, as a topics file with or without `own_accounts` takes them. */
function replies(model: string, areListed: boolean) {
  const own = areListed ? `\n    own_accounts: [${SUPPORT_ACCOUNTS}]` : '';
  const topics = parseTopicsFile(`topics:\n  - name: ${TOPIC}\n    query: ${TOPIC}${own}\n`, 'the benchmark');
  const analyzer = loadAnalyzer(model, { topics });
  return (stream: Stream) => () => {
    const text = `${pick(stream, stream.pool.angry).text} ${TOPIC}`;
    const post = { text, author: pick(stream, SUPPORT_ACCOUNTS), reply: true };
    return { ...post, analysis: analyzer.analyze(post) };
  };
}

const loud = () => () => ({ author: 'loud' });
const anyone = () => () => ({});

/** Disturbances, each with the posts a minute that it comes on top of. The controls should fire. */
export const nuisances = (model: string): [what: string, perMinute: number, disturb: Disturbance][] => [
  ['3 angry posts at night', 0.2, extra(3, 1, anyone)],
  ['1 account, 500 posts in 2 min', 60, extra(500, 2, loud)],
  ['1 account, 500 posts in 50 min', 2, extra(500, 50, loud)],
  ['80 copies in 2 min, each with a mention and a link', 2, extra(80, 2, dressed)],
  ['80 copies in 20 min, each with a word added', 2, extra(80, 20, extended)],
  ['1,000 copies in 5 min, each with a word added', 60, extra(1000, 5, extended)],
  ['control: 80 complaints in 2 min, in their own words', 2, extra(80, 2, anyone)],
  ['400 replies in 10 min from 40 own accounts', 10, extra(400, 10, replies(model, true))],
  ['control: the same, with the accounts not listed', 10, extra(400, 10, replies(model, false))],
];
