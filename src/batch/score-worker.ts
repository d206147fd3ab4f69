import { parentPort, workerData } from 'node:worker_threads';
import { openAnalyzer } from '../analysis/open-analyzer.js';
import { type FlatPosts, lineScorer, unflatten } from './score-lines.js';

const score = await lineScorer(await openAnalyzer(workerData), workerData.csv);
parentPort?.on('message', (flat: FlatPosts) => parentPort?.postMessage(score(unflatten(flat))));
// The first message says that the model is loaded.
parentPort?.postMessage(null);
