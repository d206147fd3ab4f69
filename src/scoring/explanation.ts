import { readFileSync } from 'node:fs';
import { packagePath } from '../package-path.js';
import { lazy } from '../text/libraries.js';
import type { Tokens } from '../text/tokens.js';
import type { Engine } from './engine.js';
import { languageName } from './language/tags.js';
import { Mark, type Marks } from './marks.js';
import type { Target } from './readings.js';
import type { Explanation, TokenShare } from './scorer.js';
import { roundScore } from './verdict.js';

const NAME = 'watched name';

const languagesOfDeep = lazy(
  (): string[] => JSON.parse(readFileSync(packagePath('models/deep/config.json'), 'utf8')).languages,
);

export function unscoredExplanation(lang: string | undefined): Explanation {
  const name = lang === undefined ? 'a language other than English' : languageName(lang);
  const isRead = lang === undefined || languagesOfDeep().includes(lang);
  const reason = `It is in ${name}, which ${isRead ? 'this model does not read; --model deep does' : 'neither this model nor deep reads'}`;
  return { probabilities: null, tokens: [], reason };
}

function tokenShares(engine: Engine, tokens: Tokens, marks: Marks, target?: Target): TokenShare[] {
  const shares = engine.shares(target);
  return engine.rules().map((rules, index) => {
    const mark = marks.kind[index];
    if (mark !== Mark.None) rules.unshift(mark < Mark.Override ? NAME : mark < Mark.Unread ? 'override' : 'quoted');
    const place = { token: tokens.slice(index), start: tokens.start[index], end: tokens.end[index] };
    return { ...place, share: roundScore(shares[index]), ...(rules.length > 0 && { rules }) };
  });
}

export function topicShares(engine: Engine, tokens: Tokens, marks: Marks, target: Target): TokenShare[] {
  const shares = tokenShares(engine, tokens, marks, target.own.length > 0 ? target : undefined);
  return shares.filter(({ share, rules }) => share !== 0 || rules?.[0] === NAME);
}

/** Of the post that the engine has just read. */
export function explanationOf(engine: Engine, tokens: Tokens, marks: Marks): Explanation {
  const exact = engine.probabilities();
  const probabilities = exact && {
    positive: roundScore(exact.positive),
    neutral: roundScore(exact.neutral),
    negative: roundScore(exact.negative),
  };
  return { probabilities, tokens: tokenShares(engine, tokens, marks) };
}
