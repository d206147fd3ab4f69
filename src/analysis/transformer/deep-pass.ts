import type { InferenceSession } from 'onnxruntime-node';
import type { Network } from './onnx.js';

/** With this `depth` the network gives only the emotion, from a much smaller part of it. */
export const GLANCE = 0;
const NO_STATES = new Float32Array(0);

/** One piece of a post on its way through the network. No layer runs before a verdict needs it, and none twice. */
export class DeepPass {
  private readonly runs: InferenceSession.ReturnType[] = [];

  /** `depths` has the network's `depth` input for each exit in turn. */
  constructor(
    private readonly network: Network,
    private readonly ids: Int32Array,
    private readonly depths: readonly number[],
  ) {}

  async output(name: 'post' | 'names' | 'emotion', exit: number): Promise<Float32Array> {
    const { session, Tensor } = this.network;
    while (this.runs.length <= exit)
      this.runs.push(
        await session.run({
          ids: new Tensor('int32', this.ids),
          depth: new Tensor('int32', Int32Array.of(this.depths[this.runs.length])),
          // A network with no such input, which is one of format 1, takes no notice of it.
          states: this.runs.at(-1)?.reached ?? new Tensor('float32', NO_STATES, [1, 0, 0]),
        }),
      );
    return this.runs[exit][name].data as Float32Array;
  }
}
