// `tsx benchmarks/scoring/deep-speed.ts CORPORA ROBERTA_FOLDER XLM_R_FOLDER [MODEL]`: `deep` against two base models in int8
// on the same runtime, on TweetEval's and UMSAB's test tweets. models/transformer/export_classifier.py makes the folders.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { Corpora } from '../../models/recipes/corpora.js';
import { umsab } from '../../models/recipes/other-corpora.js';
import { openNetwork, prepareRuntime } from '../../src/analysis/transformer/onnx.js';
import { openScorer } from '../../src/library.js';

const ROUNDS = 4;
/** A peer gets every tenth tweet, as all would take minutes. */
const PEER_STRIDE = 10;
const PEER_BATCH = 16;
const UMSAB = ['arabic', 'french', 'german', 'italian', 'portuguese', 'spanish'];

const [corporaFolder, roberta, xlmR, model = 'deep'] = process.argv.slice(2);
const corpora = new Corpora(corporaFolder);

/** Of every thread in this process. */
async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** The peer at its best: batches of about one length, so that little is padding. */
async function openPeer(folder: string): Promise<(texts: string[]) => Promise<void>> {
  const { session, Tensor } = await openNetwork(join(folder, 'model.onnx'));
  const [pieces, settings] = ['tokenizer.json', 'tokenizer_config.json'].map((name) =>
    JSON.parse(readFileSync(join(folder, name), 'utf8')),
  );
  const tokenizer = new Tokenizer(pieces, settings);

  return async (texts) => {
    const encoded = texts.map((text) => tokenizer.encode(text).ids).sort((a, b) => a.length - b.length);
    for (let first = 0; first < encoded.length; first += PEER_BATCH) {
      const batch = encoded.slice(first, first + PEER_BATCH);
      const width = batch[batch.length - 1].length;
      const tensorOf = (numberFor: (id: number | undefined) => number) =>
        new Tensor(
          'int64',
          batch.flatMap((ids) => Array.from({ length: width }, (_, at) => numberFor(ids[at]))),
          [batch.length, width],
        );
      await session.run({
        input_ids: tensorOf((id) => id ?? 1),
        attention_mask: tensorOf((id) => Number(id !== undefined)),
      });
    }
  };
}

prepareRuntime();
const scorer = await openScorer({ model, modelThreads: 1 });

async function compare(name: string, folder: string, tweets: string[]): Promise<void> {
  const peer = await openPeer(folder);
  await scorer.scoreAll(tweets.slice(0, 100));
  await peer(tweets.slice(0, PEER_BATCH));
  const seconds = { deep: 0, peer: 0 };
  let peerPosts = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const part = tweets.filter((_, index) => index % ROUNDS === round);
    const sample = part.filter((_, index) => index % PEER_STRIDE === 0);
    seconds.deep += await cpuSeconds(() => scorer.scoreAll(part));
    seconds.peer += await cpuSeconds(() => peer(sample));
    peerPosts += sample.length;
  }
  const [ours, theirs] = [tweets.length / seconds.deep, peerPosts / seconds.peer];
  console.log(
    `Posts per CPU-second: deep ${ours.toFixed(0)}, ${name} ${theirs.toFixed(0)}: ${(ours / theirs).toFixed(1)} times`,
  );
}

await compare('RoBERTa-base', roberta, await corpora.lines('tweeteval-sentiment/test_text.txt.gz'));
const foreign = await Promise.all(UMSAB.map((language) => umsab(corpora, language, 'test')));
await compare(
  'XLM-R base',
  xlmR,
  foreign.flat().map(({ text }) => text),
);
