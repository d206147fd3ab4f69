import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../errors.js';
import type { Quoted } from '../../scoring/quotes.js';
import type { TokenShare } from '../../scoring/scorer.js';
import type { Verdict } from '../../scoring/verdict.js';
import type { PostExplanation } from '../../server/api/answers.js';
import { Highlighted } from '../posts/highlighted.js';
import { useFeed } from '../source.js';
import { signed } from '../wording.js';

const TYPING_PAUSE_MS = 150;
const MAX_LENGTH = 5000;
const WORDS_LISTED = 6;
/** Of the strongest word's share. A learned model gives nearly every word some. */
const MIN_RELATIVE_SHARE = 0.2;

function VerdictChip({ about, verdict }: { about?: string; verdict: Verdict }): JSX.Element {
  return (
    <span class={`chip ${verdict.label}`}>
      {about && <bdi>{about}:</bdi>} {verdict.label} {verdict.score !== null && <b>{signed(verdict.score, 2)}</b>}
    </span>
  );
}

function Words({ text, tokens, quoted }: { text: string; tokens: TokenShare[]; quoted?: Quoted }): JSX.Element {
  const strongest = tokens.toSorted((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const deciding = strongest.filter(({ share }) => Math.abs(share) > MIN_RELATIVE_SHARE * Math.abs(strongest[0].share));
  return (
    <>
      <Highlighted text={text} spans={deciding} quoted={quoted} />
      <ul class="word-shares">
        {deciding.slice(0, WORDS_LISTED).map(({ token, start, share, rules }) => (
          <li key={start}>
            <bdi>{token}</bdi> <b class={share > 0 ? 'positive' : 'negative'}>{signed(share, 2)}</b> {rules?.join(', ')}
          </li>
        ))}
      </ul>
    </>
  );
}

/** Where a post names several topics, or says otherwise of its one, each one's verdict gets its own words. */
function Explained({ text, explanation }: { text: string; explanation: PostExplanation }): JSX.Element {
  const { topics, aspects, reason, tokens, quoted } = explanation;
  const ownTokens = new Map(
    topics.length > 1 || topics[0]?.label !== explanation.label ? Object.entries(explanation.topic_tokens ?? {}) : [],
  );
  const [apart, together] = [true, false].map((isApart) =>
    topics.filter(({ topic }) => ownTokens.has(topic) === isApart),
  );
  return (
    <>
      <div class="chips">
        <VerdictChip verdict={explanation} />
        {together.map((verdict) => (
          <VerdictChip key={verdict.topic} about={verdict.topic} verdict={verdict} />
        ))}
        {aspects?.map((verdict) => (
          <VerdictChip key={verdict.start} about={verdict.aspect} verdict={verdict} />
        ))}
      </div>
      {reason && <p class="quiet">{reason}</p>}
      <Words text={text} tokens={tokens} quoted={quoted} />
      {apart.map((verdict) => (
        <div key={verdict.topic} data-topic={verdict.topic}>
          <VerdictChip about={verdict.topic} verdict={verdict} />
          <Words text={text} tokens={ownTokens.get(verdict.topic) ?? []} quoted={quoted} />
        </div>
      ))}
    </>
  );
}

export function ExplainBox(): JSX.Element | null {
  const { explain } = useFeed().source;
  const [text, setText] = useState('');
  const [result, setResult] = useState<JSX.Element | null>(null);
  useEffect(() => {
    if (!text.trim()) return setResult(null);
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const shown = await explain?.(text).then(
        (explanation) => <Explained text={text} explanation={explanation} />,
        (error) => <p class="negative">It could not be scored: {messageOf(error)}</p>,
      );
      if (isCurrent) setResult(shown ?? null);
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [explain, text]);
  if (!explain) return null;
  return (
    <section class="card explain">
      <div class="card-title">
        <h2>
          <label for="post">Try a post</label>
        </h2>
      </div>
      <textarea
        id="post"
        rows={2}
        dir="auto"
        maxLength={MAX_LENGTH}
        placeholder="Type or paste a post to see how it is scored, and why"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="explained" aria-live="polite">
        {result}
      </div>
    </section>
  );
}
