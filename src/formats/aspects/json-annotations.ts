import { InputError } from '../../errors.js';
import { isCodeFence } from '../files/code-fence.js';
import { type AnnotatedSentence, type AnnotatedTarget, at, findTerm, polarityNamed } from './annotated.js';

const COMMENT = /^\s*(?:\/\/|#)/;

/**
 * A user's annotations, as JSON Lines or one JSON array: `{"text", "aspects": [{"term", "label"}]}`.
 * `start` and `end` may stand in for `term`, so corrected `scored` records are annotations too.
 */
export function parseJsonAnnotations(content: string, name: string): AnnotatedSentence[] {
  const lines = content.split(/\r\n?|\n/).map((line) => (isCodeFence(line) || COMMENT.test(line) ? '' : line));
  if (lines.join('').trimStart().startsWith('[')) {
    const records: object[] = at(name, () => JSON.parse(lines.join('\n').trim()));
    return records.map((record, index) => at(`${name}, record ${index + 1}`, () => sentenceFrom(record)));
  }
  return lines.flatMap((line, index) =>
    line.trim() ? at(`${name}, line ${index + 1}`, () => sentenceFrom(JSON.parse(line.trim()))) : [],
  );
}

function sentenceFrom(record: { text?: unknown; aspects?: unknown } | null): AnnotatedSentence {
  const text = record?.text;
  const aspects = record?.aspects ?? [];
  if (typeof text !== 'string' || !Array.isArray(aspects))
    throw new InputError('expected {"text": "...", "aspects": [{"term": "...", "label": "positive"}]}');
  return {
    text,
    targets: aspects.map((entry) => targetFrom(typeof entry === 'string' ? { term: entry } : entry, text)),
  };
}

function targetFrom(entry: Record<string, unknown> | null, text: string): AnnotatedTarget {
  const { start, end, term = entry?.aspect } = entry ?? {};
  const label = polarityNamed(entry?.label ?? entry?.polarity ?? entry?.sentiment);
  if (start != null || end != null) {
    const span = { start: Number(start ?? Number.NaN), end: Number(end ?? Number.NaN) };
    const isWhole = Number.isInteger(span.start) && Number.isInteger(span.end);
    if (!(isWhole && span.start >= 0 && span.start < span.end && span.end <= text.length))
      throw new InputError(`start ${start} and end ${end} do not lie within the text`);
    const marked = text.slice(span.start, span.end);
    if (typeof entry?.term === 'string' && entry.term.toLowerCase() !== marked.toLowerCase())
      throw new InputError(
        `start and end mark ${JSON.stringify(marked)}, not ${JSON.stringify(term)}; drop or mend them`,
      );
    return { term: marked, span, label };
  }
  if (typeof term !== 'string') throw new InputError('an aspect needs a "term", or "start" and "end"');
  const span = findTerm(text, term.trim());
  if (!span) throw new InputError(`the text does not contain the term ${JSON.stringify(term)}`);
  return { term: term.trim(), span, label };
}
