import { createRequire } from 'node:module';
import type { InferenceSession, TensorConstructor } from 'onnxruntime-node';
import { InputError, messageOf } from '../../errors.js';

const RUNTIME = 'onnxruntime-node';
const require = createRequire(import.meta.url);

export interface Network {
  session: InferenceSession;
  Tensor: TensorConstructor;
}

/** For the main thread, whose environment is the one that native code sees. */
export function prepareRuntime(): void {
  // The runtime would otherwise report its use to its makers over the network.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    require.resolve(RUNTIME);
  } catch {
    throw new InputError(
      `this model needs ONNX Runtime; add it beside moodwire with: npm install --ignore-scripts ${RUNTIME}`,
    );
  }
}

function loadRuntime(): typeof import('onnxruntime-node') {
  try {
    return require(RUNTIME);
  } catch (error) {
    throw new InputError(
      `ONNX Runtime does not load on ${process.platform} ${process.arch}: ${messageOf(error).split('\n')[0]}. It runs on Linux (glibc) and Windows, x64 or arm64, and on Macs with Apple silicon`,
    );
  }
}

export async function openNetwork(path: string): Promise<Network> {
  const { InferenceSession, Tensor } = loadRuntime();
  // Posts are short, so a thread for each does more than several on one; and their lengths vary, so no plan of memory fits twice.
  const options = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4, enableMemPattern: false } as const;
  try {
    return { session: await InferenceSession.create(path, options), Tensor };
  } catch (error) {
    throw new InputError(`${path} is not a model that ONNX Runtime can load: ${messageOf(error).split('\n')[0]}`);
  }
}
