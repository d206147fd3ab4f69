import { parentPort, workerData } from 'node:worker_threads';
import type { Classifier, Passage } from './classifier.js';
import type { ClassifierSource } from './classifier-pool.js';
import { through } from './exit-gate.js';

const { kind, folder, gate }: ClassifierSource & { gate: Int32Array } = workerData;
const Kind =
  kind === 'deep'
    ? (await import('./deep-classifier.js')).DeepClassifier
    : (await import('./folder-classifier.js')).FolderClassifier;
const classifier = await through<Classifier>(gate, () => Kind.open(folder));

parentPort?.on('message', async (passages: Passage[]) => {
  const judgements = [];
  for (const passage of passages) judgements.push(await through(gate, () => classifier.judge(passage)));
  parentPort?.postMessage(judgements);
});
// The first message says that the model is loaded.
parentPort?.postMessage(null);
