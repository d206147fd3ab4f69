import { recordsOf } from '../../archive/queries/posts.js';
import { reviewsIn, type StoredReview } from '../../archive/queries/reviews.js';
import { InputError } from '../../errors.js';
import { REVIEW_LABELS } from '../../formats/post.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { versionOf } from '../../workspace/review.js';
import { jsonLine } from '../http.js';
import type { Answers } from './answers.js';
import { csv } from './csv.js';
import { choiceOf, limitOf, switchOf } from './parameters.js';
import { type Scope, topicOf } from './scope.js';

const MOST_A_PAGE = 1000;

/** The reviews that rest, as their posts have been edited since. Each comes with the new text. */
async function editedReviews(scope: Scope): Promise<StoredReview[]> {
  const { reviews: book, snapshot } = scope;
  const posts = book && !book.isEmpty ? await recordsOf(snapshot, book.posts()) : [];
  return posts.reverse().flatMap(({ id, text, label: whole, topics }) =>
    [{ topic: ALL_POSTS, label: whole }, ...topics].flatMap(({ topic, label: model_label }) => {
      const { label, random = false, version } = book?.entry(id, snapshot.history.idOf(topic))?.value ?? {};
      return label && version !== versionOf(text) ? { id, topic, text, label, model_label, random } : [];
    }),
  );
}

export async function reviewListOf(scope: Scope, query: URLSearchParams): Promise<Answers['reviews']> {
  const topic = query.has('topic') ? topicOf(scope, query) : undefined;
  const [label, sought] = [choiceOf(query, 'label', REVIEW_LABELS), query.get('q')?.trim().toLowerCase() ?? ''];
  const random = choiceOf(query, 'random', ['true', 'false']);
  const offset = Number(query.get('offset') ?? 0);
  if (!Number.isInteger(offset) || offset < 0) throw new InputError('offset: expected a whole number');
  const end = query.has('limit') ? offset + limitOf(query, 0, MOST_A_PAGE) : undefined;
  const found = switchOf(query, 'edited') ? await editedReviews(scope) : await reviewsIn(scope.snapshot, { topic });
  const reviews = found
    .filter((one) => one.topic === (topic ?? one.topic) && one.label === (label ?? one.label))
    .filter((one) => (!random || random === String(one.random)) && one.text.toLowerCase().includes(sought))
    .map((one) => {
      const { by = null, at = null } = scope.reviews?.entry(one.id, scope.snapshot.history.idOf(one.topic)) ?? {};
      return { ...one, by, at };
    });
  if (choiceOf(query, 'sort', ['time', '-reviewed']) === '-reviewed')
    reviews.reverse().sort((one, other) => (other.at ?? '').localeCompare(one.at ?? ''));
  return { total: reviews.length, reviews: reviews.slice(offset, end) };
}

/** As `train` and `eval` read them: a review of the whole post has no topic, and `irrelevant` is no sentiment. */
const examplesOf = ({ reviews }: Answers['reviews']): object[] =>
  reviews
    .filter(({ label }) => label !== 'irrelevant')
    .map(({ topic, ...review }) => ({ ...review, topic: topic === ALL_POSTS ? undefined : topic }));

export const reviewsCsv = (answer: Answers['reviews']): string =>
  csv(['id', 'text', 'label', 'topic', 'model_label', 'random'], examplesOf(answer));

export const reviewsJsonLines = (answer: Answers['reviews']): string => examplesOf(answer).map(jsonLine).join('');
