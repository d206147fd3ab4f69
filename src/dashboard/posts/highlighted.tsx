import type { JSX } from 'preact';
import type { Driver } from '../../scoring/scorer.js';
import { directionOf } from '../direction.js';
import { signed } from '../wording.js';

const ESCAPED: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

/** Twitter sends these characters escaped, and the scorer reads them as the author typed them. */
const unescaped = (text: string): string => text.replace(/&\w+;/g, (entity) => ESCAPED[entity] ?? entity);

/** A post with its deciding words marked. The text only ever becomes text nodes. */
export function Highlighted({ text, spans }: { text: string; spans: Omit<Driver, 'term'>[] }): JSX.Element {
  const parts: (string | JSX.Element)[] = [];
  let done = 0;
  for (const { start, end, share } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < done || share === 0) continue;
    parts.push(
      unescaped(text.slice(done, start)),
      <mark class={share > 0 ? 'positive' : 'negative'} title={signed(share, 2)}>
        {unescaped(text.slice(start, end))}
      </mark>,
    );
    done = end;
  }
  return (
    <p class="post-text" dir={directionOf(text)}>
      {[...parts, unescaped(text.slice(done))]}
    </p>
  );
}
