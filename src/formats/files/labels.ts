import { InputError } from '../../errors.js';
import { quoted, reject } from '../parts/outcomes.js';
import { type GoldLabel, type ReadOptions, type Row, toRow } from './row.js';

type Scale = Record<string, GoldLabel>;

export const SIGNED_SCALE: Scale = { '-2': 'negative', '-1': 'negative', 0: 'neutral', 1: 'positive', 2: 'positive' };
export const STANFORD_SCALE: Scale = { 0: 'negative', 2: 'neutral', 4: 'positive' };
export const TWEETEVAL_SCALE: Scale = { 0: 'negative', 1: 'neutral', 2: 'positive' };
const UNSIGNED_SCALES: Record<string, Scale> = {
  '0,1': { 0: 'negative', 1: 'positive' },
  '0,1,2': TWEETEVAL_SCALE,
  '0,4': STANFORD_SCALE,
  '0,2,4': STANFORD_SCALE,
};
const SCALE_SAMPLE_ROWS = 50_000;
const MAX_HELD_ROWS = 1_000_000;
const MAX_KNOWN_LABELS = 100;

export function labelNamed(text: string): GoldLabel | undefined {
  const [, start] = /^\s*(?:(?:very|extremely) )?(pos|neu|neg)(?:itive|tral|ative)?\s*$/i.exec(text) ?? [];
  return start
    ? (['positive', 'neutral', 'negative'] as const).find((label) => label.startsWith(start.toLowerCase()))
    : undefined;
}

/** A typeset minus sign and full-width digits are numbers too. */
const numberIn = (text?: string): number => Number(text?.normalize('NFKC').replace('\u2212', '-'));

/** The common numbering that these labels can only belong to. */
function scaleOf(numbers: ReadonlySet<number>): Scale | undefined {
  const sorted = [...numbers].sort((left, right) => left - right);
  if (sorted[0] < 0) return sorted.every((label) => label in SIGNED_SCALE) ? SIGNED_SCALE : undefined;
  return UNSIGNED_SCALES[sorted.join()];
}

function refusal({ file, line, labelText }: Row, options: ReadOptions): Row {
  if (labelText === undefined)
    return toRow(reject('no_label', 'the post has no label; --label-field names the column'), file, line);
  const detail = `the label ${quoted(labelText)} is not positive, neutral or negative; say what each means, as in --labels 1=negative,3=neutral,5=positive`;
  // A number outside the scale that was taken from the first rows puts all their labels in doubt.
  if (!options.labels && !Number.isNaN(numberIn(labelText))) throw new InputError(`${file}:${line}: ${detail}`);
  return toRow(reject('bad_label', detail), file, line);
}

/** Gives each row of one file its gold label. Where labels are needed and are numbers, rows wait until the scale is clear. */
export async function* labelled(batches: AsyncIterable<Row[]>, options: ReadOptions): AsyncGenerator<Row[]> {
  const known = new Map<string, GoldLabel>(Object.entries(options.labels ?? {}));
  const numbers = new Set<number>();
  let scale = options.labels ?? (options.needsLabels ? undefined : {});
  let held: Row[] = [];

  const label = (row: Row): Row => {
    const { labelText } = row;
    if (labelText !== undefined) {
      row.label = known.get(labelText) ?? labelNamed(labelText) ?? scale?.[numberIn(labelText)];
      if (known.size < MAX_KNOWN_LABELS && row.label) known.set(labelText, row.label);
    }
    return options.needsLabels && row.kind === 'post' && !row.label ? refusal(row, options) : row;
  };

  for await (const rows of batches) {
    if (!scale)
      for (const text of new Set(rows.map((row) => row.labelText)))
        if (!Number.isNaN(numberIn(text))) numbers.add(numberIn(text));
    if (scale || numbers.size === 0) {
      yield rows.map(label);
      continue;
    }
    for (const row of rows) held.push(row);
    // A file sorted by label shows only one number for a long time.
    if (held.length < (numbers.size > 1 ? SCALE_SAMPLE_ROWS : MAX_HELD_ROWS)) continue;
    scale = scaleOf(numbers) ?? {};
    yield held.map(label);
    held = [];
  }
  scale ??= scaleOf(numbers);
  yield held.map(label);
}
