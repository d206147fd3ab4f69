import type { Bases, Basis } from '../scoring/bases.js';
import type { PostVerdict, Scorer } from '../scoring/scorer.js';
import type { Verdict } from '../scoring/verdict.js';
import { Tokenizer } from '../text/tokenizer.js';
import type { Tokens } from '../text/tokens.js';
import type { TopicMatcher } from '../topics/matcher.js';
import type { TopicHit } from '../topics/topic.js';
import type { Example } from './example.js';
import { LabelledTopics } from './labelled-topics.js';

/** The verdict that an example's label is about: towards its topic where the post names it, else of the whole post. */
export function verdictFor({ topic }: Example, post: Verdict & Pick<PostVerdict, 'topics'>): Verdict {
  const wanted = topic?.toLowerCase();
  return post.topics.find((each) => each.topic.toLowerCase() === wanted) ?? post;
}

/** What that verdict rests on. */
export function basisFor({ topic, lang }: Example, scorer: Scorer, tokens: Tokens, hits: readonly TopicHit[]): Basis {
  const { post, topics } = scorer.score(tokens, hits, lang, { bases: true }).bases as Bases;
  return topics[hits.findIndex((hit) => hit.topic === topic)] ?? post;
}

/** Without `matcher`, the examples' own topics are the ones watched. */
export function predict(examples: readonly Example[], scorer: Scorer, matcher?: TopicMatcher): Verdict[] {
  const tokenizer = new Tokenizer();
  const topics = matcher ?? new LabelledTopics(examples);
  return examples.map((example) => {
    const tokens = tokenizer.tokenize(example.text);
    return verdictFor(example, scorer.score(tokens, topics.match(tokens), example.lang));
  });
}
