// How a draft is tried on the archive while it is typed.
import { useEffect, useState } from 'preact/hooks';
import type { Answers, Status } from '../../server/api/answers.js';
import { type Parameters, toQuery } from '../source.js';
import { type Outcome, useAnswer } from '../use-answer.js';

const SLOW_PAUSE_MS = 600;

/** The last 30 days, whatever period the other pages show. */
export const triedWindow = ({ windows }: Status): string => (windows.includes('30d') ? '30d' : 'all');

/** The text, once typing has paused. */
export function useSettled(text: string, pauseMs: number): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pauseMs);
    return () => clearTimeout(timer);
  }, [text, pauseMs]);
  return settled;
}

/** For what reads the whole period. The next key gives it up, so that it holds up no newer search, and shows no old figure. */
export function useSlowAnswer<Name extends keyof Answers>(
  name: Name,
  parameters: Parameters | undefined,
  everyMs: number,
): Outcome<Answers[Name]> {
  const query = toQuery(parameters ?? {}).toString();
  const outcome = useAnswer(name, useSettled(query, SLOW_PAUSE_MS) === query ? parameters : undefined, everyMs);
  return outcome.isEarlier ? {} : outcome;
}
