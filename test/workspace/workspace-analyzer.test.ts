import { expect, it, onTestFinished } from 'vitest';
import { put } from '../../src/workspace/change.js';
import { MODEL, MODEL_ID } from '../../src/workspace/model.js';
import { modelChoiceOf } from '../../src/workspace/model-digest.js';
import { loadNamedModel, WorkspaceAnalyzer } from '../../src/workspace/workspace-analyzer.js';
import { openWorkspace } from './support.js';

const SETTINGS = { aspects: true, modelThreads: 1 };
const GERMAN = [{ text: 'Der Zug war dreckig und das Personal sehr unfreundlich' }];

it('ends the threads of a transformer that is replaced, after its last answer, and can go back to it', async () => {
  let threads = 0;
  const count = (worker) => {
    threads++;
    worker.on('exit', () => threads--);
  };
  process.on('worker', count);
  onTestFinished(() => void process.off('worker', count));
  const workspace = await openWorkspace();
  const analyzer = new WorkspaceAnalyzer(workspace, await loadNamedModel('deep', SETTINGS), SETTINGS);
  const use = async (model: string) => {
    await workspace.change('ann', () => [put(MODEL, MODEL_ID, modelChoiceOf(model))]);
    await analyzer.follow();
  };
  for (let round = 0; round < 2; round++) {
    await use('deep');
    await analyzer.analyzeBatch(GERMAN);
    expect(threads).toBe(1);
    const underWay = analyzer.analyzeBatch(GERMAN);
    await use('classic');
    expect(await underWay).toMatchObject([{ label: 'negative', model: 'deep' }]);
    await expect.poll(() => threads).toBe(0);
  }
});
