import { readFileSync } from 'node:fs';
import type { Scorer } from '../../src/scoring/scorer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';

const tokenizer = new Tokenizer();
const BRANDS = ['Best Buy', 'Goodyear', 'Liquid Death', 'Resident Evil', 'Target'];

export const watching = (...names: string[]) => new TopicMatcher(names.map((name) => ({ name, query: `"${name}"` })));

export function scoreText(scorer: Scorer, text: string, matcher?: TopicMatcher, lang?: string) {
  const tokens = tokenizer.tokenize(text);
  return scorer.score(tokens, matcher?.match(tokens), lang, { drivers: 'all', explanation: true });
}

/** The verdict towards each token. */
export function spanVerdicts(scorer: Scorer, text: string, most = 30) {
  const tokens = tokenizer.tokenize(text);
  const verdicts = [];
  scorer.score(tokens, [], undefined, {
    withSpanJudge(towards) {
      for (let index = 0; index < Math.min(most, tokens.count); index++) verdicts.push(towards(index, index + 1));
    },
  });
  return verdicts;
}

/** Runs a file of model-written, model-labelled cases. */
export function runCases(scorer: Scorer, name: string) {
  const lines = readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');
  const brands = watching(...BRANDS);
  const failures = lines.filter((line) => {
    const { kind, text, label, higher, lower, same } = JSON.parse(line);
    const of = (each: string) => {
      const post = scoreText(scorer, each, kind === 'brand_name' ? brands : undefined);
      return post.topics[0] ?? post;
    };
    if (higher) return !(Number(of(higher).score) > Number(of(lower).score));
    if (!same) return of(text).label !== label && !(kind.startsWith('non_english') && of(text).label === 'unscored');
    const [first, ...others] = (same as string[]).map(of);
    return others.some(
      (other) => other.label !== first.label || Math.abs(Number(other.score) - Number(first.score)) > 0.05,
    );
  });
  return failures;
}
