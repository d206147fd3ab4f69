import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { isAspect } from '../../src/aspects/aspectness.js';
import { MentionFinder } from '../../src/aspects/mentions.js';
import { PLAIN_READING } from '../../src/scoring/readings.js';
import { Tokenizer } from '../../src/text/tokenizer.js';

const posts = readFileSync('models/aspects/recipe/posts.txt', 'utf8')
  .replace(/\[|[+-]?\]/g, '')
  .split('\n');
const texts = [...posts, 'stuck here for two hours', 'so overpriced', 'bag turned up', 'oh well. see you then'];

function read(isHasty: boolean) {
  const [tokenizer, finder] = [new Tokenizer(), new MentionFinder({}, { isHasty })];
  const aspects: string[] = [];
  let parsed = 0;
  for (const text of texts) {
    finder.find(tokenizer.tokenize(text), PLAIN_READING, (sentence, mentions) => {
      parsed++;
      for (const mention of mentions) if (isAspect(sentence, mention)) aspects.push(`${text}: ${mention.end}`);
    });
  }
  return { aspects, parsed };
}

it('parses fewer sentences in haste, and loses no aspect by it', () => {
  const [hasty, thorough] = [read(true), read(false)];
  expect(thorough.aspects.length).toBeGreaterThan(100);
  expect(hasty.aspects).toEqual(thorough.aspects);
  expect(hasty.parsed).toBeLessThan(thorough.parsed);
});
