import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createScorer, openScorer } from '../../src/library.js';
import { scratchFile } from '../support/cli.js';

const FOLDER = 'test/analysis/fixtures/classifier';
const EXPECTED = JSON.parse(readFileSync(join(FOLDER, 'expected.json'), 'utf8'));
const GERMAN = 'Die Lieferung kam schon wieder viel zu spät und niemand hilft';

/** A copy of the classifier with some files replaced, or with null, removed. */
function folderWith(files: Record<string, string | null>) {
  const folder = dirname(scratchFile('unused', ''));
  cpSync(FOLDER, folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    if (content === null) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), content);
  }
  return folder;
}

const labelled = (...labels: string[]) => ({
  'config.json': JSON.stringify({ id2label: { ...labels }, max_position_embeddings: 66, vocab_size: 1500 }),
});

describe('a Hugging Face classifier', () => {
  it("gives what Hugging Face's own code gives, with the labels of its config", async () => {
    const scorer = await openScorer({ model: FOLDER });
    for (const [text, shares] of Object.entries<Record<string, number>>(EXPECTED)) {
      const { stage, model, probabilities } = await scorer.explain(text);
      expect([stage, model]).toEqual(['transformer', 'classifier']);
      for (const [label, share] of Object.entries(shares)) expect(probabilities?.[label]).toBeCloseTo(share, 3);
    }
  });

  it("never sees a topic's own name, and leaves two brands in one post to learned", async () => {
    const topics = [{ name: 'Best Buy' }, { name: 'Globex' }];
    const scorer = await openScorer({ model: FOLDER, topics });
    const named = await scorer.explain('Best Buy well that was a thing that happened');
    const { positive, negative } = EXPECTED['@user well that was a thing that happened'];
    expect(named.topics[0].score).toBeCloseTo(positive - negative, 3);
    const both = 'Best Buy is fine I guess, Globex is a bit slow';
    expect((await scorer.score(both)).topics).toEqual(createScorer({ topics }).score(both).topics);
  });

  it('sees @user for every handle, watched or not', async () => {
    const { probabilities } = await (await openScorer({ model: FOLDER })).explain(
      '@Some_One well that was a thing that happened',
    );
    expect(probabilities?.positive).toBeCloseTo(EXPECTED['@user well that was a thing that happened'].positive, 3);
  });

  it('reads only the languages of its model card', async () => {
    expect((await (await openScorer({ model: FOLDER })).score(GERMAN)).label).toBe('unscored');
    const german = await openScorer({ model: folderWith({ 'README.md': '---\nlanguage:\n- de\n---\n# Card' }) });
    expect(await german.explain(GERMAN)).toMatchObject({ stage: 'transformer', score: expect.any(Number) });
    expect((await german.explain(Object.keys(EXPECTED)[0])).stage).toBe('learned');
  });

  it('reads a post that is longer than the network takes, and one with no words', async () => {
    const scorer = await openScorer({ model: FOLDER });
    const scores = await scorer.scoreAll([
      'it may be fine or a bit odd, '.repeat(3000),
      `so ${'x'.repeat(90_000)}`,
      '…',
    ]);
    expect(scores.map(({ score }) => Math.abs(score ?? 2) <= 1)).toEqual([true, true, true]);
  });

  it.each([
    [labelled('LABEL_0', 'LABEL_1', 'LABEL_2'), /"LABEL_0", which is no sentiment; name them/],
    [labelled('negative', 'positive'), /gives 3 numbers a post, for 2 labels/],
    [{ 'model.onnx': null }, /holds no model.onnx/],
    [{ 'model.onnx': 'not a network' }, /is not a model that ONNX Runtime can load/],
    [{ 'tokenizer.json': null }, /needs a readable tokenizer.json/],
    [{ 'config.json': '{' }, /needs a readable config.json/],
  ])('names what is wrong with a folder: %j', async (files, message) => {
    await expect(openScorer({ model: folderWith(files) })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  it('is refused by the synchronous call, which names the other', () => {
    expect(() => createScorer({ model: FOLDER })).toThrow(/use openScorer/);
  });
});
