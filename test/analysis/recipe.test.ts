import { expect, it } from 'vitest';
import { recipeOf } from '../../src/analysis/recipe.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';

const digestOf = (keys: string) =>
  recipeOf('model', parseTopicsFile(`topics:\n  - name: acme\n    ${keys}`, 'topics.yaml')).digest;

it('tells own accounts from authors that the query only leaves out', () => {
  const own = digestOf('query: acme\n    own_accounts: [one, two]');
  expect(digestOf('query: acme\n    own_accounts: [one, two]')).toBe(own);
  expect(digestOf('query: acme NOT (from:one OR from:two)')).not.toBe(own);
});
