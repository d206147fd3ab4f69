import { recordsOf } from '../../archive/queries/posts.js';
import { reviewsIn, type StoredReview } from '../../archive/queries/reviews.js';
import type { PostFilter } from '../../archive/queries/selection.js';
import { REVIEW_LABELS } from '../../formats/post.js';
import type { TopicVerdict } from '../../scoring/verdict.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { versionOf } from '../../workspace/review.js';
import { jsonLine } from '../http.js';
import type { Answers } from './answers.js';
import { csv } from './csv.js';
import { choice, flag, text, wholeNumber, withDefault } from './parameters.js';
import { postsEverAsked, question } from './question.js';
import type { Scope } from './scope.js';
import { rowsOf } from './topic-rows.js';

const MOST_A_PAGE = 1000;

/** The reviews that rest, as their posts have been edited since. Each comes with the new text. */
async function editedReviews(scope: Scope, filter: PostFilter): Promise<StoredReview[]> {
  const { reviews: book, snapshot } = scope;
  const posts = book && !book.isEmpty ? await recordsOf(snapshot, book.posts(), filter) : [];
  return posts.reverse().flatMap(({ id, text, label: whole, topics }) =>
    rowsOf<Pick<TopicVerdict, 'topic' | 'label'>>({
      all: scope.isLimited ? null : { topic: ALL_POSTS, label: whole },
      topics,
    }).flatMap(({ topic, label: model_label }) => {
      const { label, random = false, version } = book?.entry(id, snapshot.history.idOf(topic))?.value ?? {};
      return label && version !== versionOf(text) ? { id, topic, text, label, model_label, random } : [];
    }),
  );
}

/** As `train` and `eval` read them: a review of the whole post has no topic, and `irrelevant` is no sentiment. */
const examplesOf = ({ reviews }: Answers['reviews']): object[] =>
  reviews
    .filter(({ label }) => label !== 'irrelevant')
    .map(({ topic, ...review }) => ({ ...review, topic: topic === ALL_POSTS ? undefined : topic }));

const reviewsCsv = (answer: Answers['reviews']): string =>
  csv(['id', 'text', 'label', 'topic', 'model_label', 'random'], examplesOf(answer));

const reviewsJsonLines = (answer: Answers['reviews']): string => examplesOf(answer).map(jsonLine).join('');

export const reviews = question<Answers['reviews']>()({
  about: 'The labels that people gave, of every topic unless one is named. As a file, it is what train and eval read.',
  takes: {
    label: choice('The label that the person gave.', REVIEW_LABELS),
    q: text("Part of the post's text."),
    random: flag('Whether the queue dealt the post.'),
    edited: flag('The reviews that rest, as their posts have been edited since, in place of the others.'),
    sort: choice('By default, time: the oldest post first.', ['time', '-reviewed']),
    limit: wholeNumber('The most to list. By default, all.', MOST_A_PAGE),
    offset: withDefault(wholeNumber('How many to pass over.'), 0),
  },
  isOfAllTime: true,
  files: { csv: reviewsCsv, jsonl: reviewsJsonLines },
  async answer(scope, asked) {
    const { label, random, offset, limit } = asked;
    const [topic, sought] = [asked.topics?.[0], asked.q?.toLowerCase() ?? ''];
    const end = limit === undefined ? undefined : offset + limit;
    const filter = { ...postsEverAsked(asked), topic };
    const found = asked.edited ? await editedReviews(scope, filter) : await reviewsIn(scope.snapshot, filter);
    const reviews = found
      .filter((one) => one.topic === (topic ?? one.topic) && one.label === (label ?? one.label))
      .filter((one) => one.random === (random ?? one.random) && one.text.toLowerCase().includes(sought))
      .map((one) => {
        const { by = null, at = null } = scope.reviews?.entry(one.id, scope.snapshot.history.idOf(one.topic)) ?? {};
        return { ...one, by, at };
      });
    if (asked.sort === '-reviewed')
      reviews.reverse().sort((one, other) => (other.at ?? '').localeCompare(one.at ?? ''));
    return { total: reviews.length, reviews: reviews.slice(offset, end) };
  },
});
