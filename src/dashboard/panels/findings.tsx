import type { JSX } from 'preact';
import { useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { NO_SELECTION, postsLink } from '../view.js';

/** The sentences that open a report: on a topic, or without one, on those that moved most. */
export function Findings({ topic }: { topic?: string }): JSX.Element | null {
  const { answer } = useAnswer('findings', useFeed().source.report && { topic });
  if (!answer?.findings.length) return null;
  return (
    <section class="card findings" aria-label="In short">
      {answer.findings.map(({ topic, text, filter }) => (
        <p key={text}>
          <a href={postsLink({ ...NO_SELECTION, topic, ...filter })}>{text}</a>
        </p>
      ))}
    </section>
  );
}
