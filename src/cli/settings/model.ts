import { countOption, type Options, text, toggle } from './option.js';

export const modelSettings = {
  topics: { placeholder: 'FILE', help: 'the topics to watch', parse: text },
  model: {
    placeholder: 'NAME|PATH',
    help: 'learned, deep, classic, a model from `train`, or the folder of an ONNX classifier',
    fallback: 'learned',
    parse: text,
  },
  modelThreads: countOption('threads for a transformer, each with its own copy in memory', 1, [1, 64]),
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
