import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ClassifierPool, defaultThreads } from './classifier-pool.js';
import { type Blend, type DeepConfig, readDeepConfig } from './deep-config.js';

/** A classifier, and how it shares the work with `learned`. */
export interface SecondStage extends Pick<DeepConfig, 'keepFrom' | 'blend'> {
  pool: Pick<ClassifierPool, 'judge' | 'rest'>;
  /** Undefined where it reads any. */
  languages: readonly string[] | undefined;
  /** Whether it gives a verdict towards each name, and an emotion. Otherwise it judges only whole posts. */
  readsTargets: boolean;
  /** Whether every handle is cut out, and not only the watched ones. */
  cutsHandles: boolean;
  /** Without that label, `learned` keeps what it calls neutral. */
  knowsNeutral: boolean;
}

const ALONE: Blend = { deep: 1, learned: 0, bias: [0, 0] };
const ALONE_FOR_BOTH = { post: ALONE, topic: ALONE };
/** A user who brings a model wants it heard, so `learned` keeps only the plainest posts from it. */
const FOLDER_KEEP_FROM = { post: 0.9, topic: 0.9 };

async function openDeep(folder: string, threads: number): Promise<SecondStage> {
  const { version, keepFrom, blend, languages } = readDeepConfig(folder);
  const pool = await ClassifierPool.open({ kind: 'deep', folder }, threads);
  // Format 1 gives no verdict towards a handle, so a watched one is shown to it as a name.
  const cutsHandles = version > 1;
  return { pool, keepFrom, blend, languages, cutsHandles, readsTargets: true, knowsNeutral: true };
}

async function openFolder(folder: string, threads: number): Promise<SecondStage> {
  const { languages, sides } = (await import('./folder-config.js')).readFolderConfig(folder);
  return {
    pool: await ClassifierPool.open({ kind: 'folder', folder }, threads),
    keepFrom: FOLDER_KEEP_FROM,
    cutsHandles: true,
    blend: { english: ALONE_FOR_BOTH, other: ALONE_FOR_BOTH },
    languages,
    readsTargets: false,
    knowsNeutral: sides.includes('neutral'),
  };
}

/** A folder holds either a Hugging Face classifier or, as the shipped one does, a model in `deep`'s own format. */
export function openSecondStage(folder: string, threads = defaultThreads()): Promise<SecondStage> {
  return (existsSync(join(folder, 'pieces.tsv.gz')) ? openDeep : openFolder)(folder, threads);
}
