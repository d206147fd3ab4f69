import { existsSync } from 'node:fs';
import { InputError } from '../../errors.js';
import { TEXT_ALONE } from '../columns/describe.js';
import { reject } from '../parts/outcomes.js';
import { toPost } from '../parts/to-post.js';
import { withoutUnicodeEscapes } from '../tables/escapes.js';
import { SIGNED_SCALE, TWEETEVAL_SCALE } from './labels.js';
import { mapLines, SizeLimit } from './lines.js';
import { displayName } from './open-bytes.js';
import { openText, wholeText } from './open-text.js';
import { type ReadOptions, type Row, type TextFile, toRow } from './row.js';

const TWEETEVAL_TEXT = /_text\.txt(\.gz)?$/;

/** One post a line. */
export function readPlainText(file: TextFile, options: ReadOptions): AsyncIterable<Row[]> {
  const limit = new SizeLimit(options);
  // Whoever types or pipes in a sentence knows what it is.
  if (file.name !== displayName('-')) options.onLayout?.(file.name, `one post a line, ${TEXT_ALONE}`);
  return mapLines(file, limit, (text, line) =>
    text.trim() === '' ? undefined : toRow(limit.refusal(text) ?? toPost({ text }, options), file.name, line),
  );
}

/** The labels that TweetEval keeps beside a text file. */
export function tweetEvalLabelsPath(path: string): string | undefined {
  if (!TWEETEVAL_TEXT.test(path)) return undefined;
  return ['', '.gz'].map((suffix) => path.replace(TWEETEVAL_TEXT, `_labels.txt${suffix}`)).find(existsSync);
}

export async function* readTweetEval(file: TextFile, options: ReadOptions): AsyncGenerator<Row[]> {
  const labelsPath = tweetEvalLabelsPath(file.name);
  if (!labelsPath) throw new InputError(`${file.name}: TweetEval needs NAME_text.txt with NAME_labels.txt beside it`);
  const labels = (await wholeText(await openText(labelsPath, options.encoding))).match(/\S.*/g) ?? [];
  let count = 0;
  yield* mapLines(file, new SizeLimit(options), (text, line) => {
    if (text.trim() === '' && count >= labels.length) return undefined;
    const label = labels[count++]?.trim();
    const named = options.labels ? label : (TWEETEVAL_SCALE[label] ?? label);
    return toRow(toPost({ text: withoutUnicodeEscapes(text) }, options), file.name, line, named);
  });
  if (count !== labels.length)
    throw new InputError(`${file.name} has ${count} lines, but ${labelsPath} has ${labels.length} labels`);
}

/** Three lines a row: the tweet with $T$ for its target, the target, and -1, 0 or 1. */
export async function* readDong(file: TextFile, options: ReadOptions): AsyncGenerator<Row[]> {
  let held: string[] = [];
  let firstLine = 0;
  const incomplete = (): Row =>
    toRow(reject('bad_row', 'expected three lines: a text with $T$, its target, and -1, 0 or 1'), file.name, firstLine);
  yield* mapLines(file, new SizeLimit(options), (text, line) => {
    if (text.trim() === '') return undefined;
    if (held.length === 0 || text.includes('$T$')) {
      const unfinished = held.length > 0 ? incomplete() : undefined;
      held = [text];
      firstLine = line;
      return unfinished;
    }
    if (held.push(text.trim()) < 3) return undefined;
    const [template, target, label] = held.splice(0);
    const post = toPost({ text: template.split('$T$').join(target) }, options);
    return toRow(post, file.name, firstLine, SIGNED_SCALE[label] ?? label, target);
  });
  if (held.length > 0) yield [incomplete()];
}
