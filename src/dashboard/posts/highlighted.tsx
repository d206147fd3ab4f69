import type { JSX } from 'preact';
import type { Quoted } from '../../scoring/quotes.js';
import type { Driver } from '../../scoring/scorer.js';
import { directionOf } from '../direction.js';
import { signed } from '../wording.js';

const ESCAPED: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

/** Twitter sends these characters escaped, and the scorer reads them as the author typed them. */
const unescaped = (text: string): string => text.replace(/&\w+;/g, (entity) => ESCAPED[entity] ?? entity);

type Spans = Pick<Driver, 'start' | 'end' | 'share'>[];

/** Right to left, `@acme` would otherwise show as `acme@`. */
const withHandlesApart = (text: string): (string | JSX.Element)[] =>
  text.split(/([@#]\w+)/).map((piece, at) => (at % 2 ? <bdi key={at}>{piece}</bdi> : piece));

interface Props {
  text: string;
  spans?: Spans;
  quoted?: Quoted;
  /** Where a marked word leads. */
  linkOf?: ((word: string) => string) | undefined;
}

function marked({ text, spans = [], linkOf }: Props, from: number, to: number): (string | JSX.Element)[] {
  const direction = directionOf(text.slice(from, to));
  const plain = (piece: string): (string | JSX.Element)[] =>
    direction === 'rtl' ? withHandlesApart(unescaped(piece)) : [unescaped(piece)];
  const parts: (string | JSX.Element)[] = [];
  let done = from;
  for (const { start, end, share } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < done || end > to || share === 0) continue;
    const word = unescaped(text.slice(start, end));
    const title = signed(share, 2) + (linkOf ? '. Click to have it read otherwise' : '');
    const mark = (
      <mark class={share > 0 ? 'positive' : 'negative'} title={title}>
        {word}
      </mark>
    );
    parts.push(...plain(text.slice(done, start)), linkOf ? <a href={linkOf(word)}>{mark}</a> : mark);
    done = end;
  }
  return [...parts, ...plain(text.slice(done, to))];
}

/** A post with its deciding words marked, and its quoted words set apart. The text only ever becomes text nodes. */
export function Highlighted(props: Props): JSX.Element {
  const { text, quoted } = props;
  return (
    <p class="post-text" dir={directionOf(text)}>
      {marked(props, 0, quoted?.start ?? text.length)}
      {quoted && (
        <q dir={directionOf(text.slice(quoted.start, quoted.end))} title={`Quoted from @${quoted.author}`}>
          {marked(props, quoted.start, quoted.end)}
        </q>
      )}
      {quoted && marked(props, quoted.end, text.length)}
    </p>
  );
}
