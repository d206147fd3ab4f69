import { expect, it } from 'vitest';
import { QUESTIONS } from '../../src/server/api/questions.js';
import { serve } from './support.js';

it('answers every question before the first post, or says what it lacks', async () => {
  const { ask } = await serve();
  const failed = [];
  for (const name of [...Object.keys(QUESTIONS), 'report']) {
    for (const query of ['', '?window=1h', '?label=negative']) {
      const { status } = await ask(`/api/${name}${query}`);
      if (status >= 500) failed.push(name + query);
    }
  }
  expect(failed).toEqual([]);
  expect((await ask('/api/summary')).status).toBe(200);
});
