import { type Dimension, dimensionOf, FIELD_PREFIX } from '../../archive/queries/dimensions.js';
import { recordsOf } from '../../archive/queries/posts.js';
import type { Filter } from '../../archive/queries/selection.js';
import type { Snapshot } from '../../archive/snapshot.js';
import { InputError } from '../../errors.js';
import { POINTER_FIELDS } from '../../formats/post.js';
import { languageOfTag } from '../../scoring/language/tags.js';
import { EMOTIONS, LABELS } from '../../topics/topic.js';
import { choice, flag, parsed, text, texts, valuesOf } from './parameters.js';

const MOST_FIELDS = 20;

export const DIMENSIONS = 'lang, emotion, label, aspect, author, topic or field.NAME';

/** Beside these, `field.NAME` filters by one of the user's own columns. All ignore case. */
export const FILTERS = {
  q: text(
    'A query: words, "phrases", AND, OR, NOT, NEAR/n, from:, lang:, is:repost, is:reply, is:question, label:, emotion:, aspect:, followers>N, engagement>N and field.NAME:.',
  ),
  label: choice('The label towards the topic.', LABELS),
  lang: parsed('A language, by its code or its English name.', 'a language, such as es or Spanish', (given) =>
    given ? languageOfTag(given) : '',
  ),
  emotion: choice('Given by the deep model.', EMOTIONS),
  aspect: text('Posts with this aspect.'),
  aspect_label: choice('Only the posts that judge the aspect so.', LABELS),
  author: text('With or without its @.'),
  driver: text('A term among the drivers of a summary.'),
  hashtag: text('With or without its #.'),
  without: texts(`Posts that have no value for ${DIMENSIONS}: the unknown row of a breakdown.`),
  id: texts("A post's id."),
  copies_of: text('The copies of the post with this id.'),
  points_to: text('The reposts, replies and quotes of the post with this id.'),
  repost_of: text('Its reposts alone.'),
  reply_to: text('Its replies alone.'),
  quote_of: text('Its quotes alone.'),
  answered: flag("The complaints that the topic's own accounts have replied to, or with false, have not."),
  reviewed: flag('Only posts that a person has labelled.'),
  excluded: flag('The posts that are in no total, in place of the others.'),
};

export const fieldParameters = (query: URLSearchParams): string[] =>
  [...query.keys()].filter((name) => name.startsWith(FIELD_PREFIX) && name !== FIELD_PREFIX);

export const hasFilters = (query: URLSearchParams): boolean =>
  Object.keys(FILTERS).some((name) => query.has(name)) || fieldParameters(query).length > 0;

function withoutOf(name: string): Dimension {
  const dimension = dimensionOf(name);
  if (!dimension) throw new InputError(`without: expected ${DIMENSIONS}`);
  return dimension;
}

async function textOf(snapshot: Snapshot, id: string): Promise<string> {
  const [post] = await recordsOf(snapshot, [id]);
  if (!post) throw new InputError('copies_of: expected the id of a post that is kept');
  return post.text;
}

export async function filterOf(snapshot: Snapshot, query: URLSearchParams): Promise<Filter> {
  const given = valuesOf(FILTERS, query);
  if (given.aspect_label && !given.aspect) throw new InputError('aspect_label: expected an aspect with it');
  const fields = fieldParameters(query).flatMap((name): [string, string][] => {
    const value = query.get(name)?.trim();
    return value ? [[name.slice(FIELD_PREFIX.length), value]] : [];
  });
  if (fields.length + (given.without?.length ?? 0) > MOST_FIELDS)
    throw new InputError(`field.NAME: expected at most ${MOST_FIELDS} of your own columns at once`);
  const originals = [...POINTER_FIELDS, undefined].flatMap((field) => {
    const id = given[field ?? 'points_to'];
    return id ? { id, field } : [];
  });
  return {
    q: given.q,
    label: given.label,
    lang: given.lang,
    emotion: given.emotion,
    aspect: given.aspect,
    aspectLabel: given.aspect_label,
    author: given.author,
    driver: given.driver,
    hashtag: given.hashtag?.replace(/^#?/, '#'),
    fields: fields.length > 0 ? fields : undefined,
    without: given.without?.map(withoutOf),
    ids: given.id,
    copiesOf: given.copies_of && (await textOf(snapshot, given.copies_of)),
    originals: originals.length > 0 ? originals : undefined,
    complaints: given.answered === undefined ? undefined : given.answered ? 'answered' : 'unanswered',
    isReviewed: given.reviewed,
    isExcluded: given.excluded,
  };
}
