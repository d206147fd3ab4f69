import { DEFAULT_MODEL } from '../../analysis/model-choice.js';
import { integer, type Options, text, toggle } from './option.js';

export const modelSettings = {
  topics: { placeholder: 'FILE', help: 'the topics to watch', parse: text },
  model: {
    placeholder: 'NAME|PATH',
    help: 'learned, deep, classic, a model from `train`, or the folder of an ONNX classifier',
    fallback: DEFAULT_MODEL,
    parse: text,
  },
  modelThreads: {
    placeholder: 'N',
    help: 'the most threads for a transformer, of 400 MB each; by default one a core, up to 8 and a quarter of the memory',
    parse: integer(1, 64),
  },
} satisfies Options;

export const aspectSettings = {
  aspects: { help: 'find aspects in posts that match a topic', fallback: 'true', parse: toggle },
  targetModel: { placeholder: 'PATH', help: 'find opinion targets with a model from `train --targets`', parse: text },
} satisfies Options;

/** For the commands that have a workspace. */
export const steeringSettings = {
  ...modelSettings,
  model: { placeholder: 'NAME|PATH', help: `${modelSettings.model.help}; by default the last one named`, parse: text },
} satisfies Options;
