import { useEffect, useReducer, useRef } from 'preact/hooks';
import { MINUTE_MS } from '../../duration.js';
import { messageOf } from '../../errors.js';
import type { Review } from '../../formats/post.js';
import type { ReviewQueue, ReviewRequest } from '../../server/api/answers.js';
import { toast } from '../controls/toast.js';
import { type Parameters, type Refusal, toQuery, useFeed } from '../source.js';
import { write } from '../write.js';
import { undoOf } from './send.js';

/** Nobody else is dealt these, and the estimate bears only a few gaps in its sample. */
const HELD = 3;
/** A server deals no post twice, but another server may. Whoever was overtaken keeps ahead of that person for a while. */
const ASIDE = { posts: 4, most: 16, ms: 5 * MINUTE_MS };
/** Tells this tab from other people's. */
const HAND = Math.random().toString(36).slice(2);

type Dealt = ReviewQueue['posts'][number] & { label?: Review['label'] };

interface Piles {
  ahead: Dealt[];
  /** Latest first. */
  answered: Dealt[];
  /** Others reviewed them first. */
  passed: Dealt[];
  saves: number;
  lack?: string | undefined;
}

type Pile = 'ahead' | 'answered' | 'passed';
type Step = { post: Dealt; to: Pile } | { dealt: Dealt[] } | { lack: string } | 'saved';

const without = (posts: Dealt[], others: Dealt[]): Dealt[] =>
  posts.filter(({ id }) => !others.some((one) => one.id === id));

function after(piles: Piles, step: Step): Piles {
  const { ahead, answered, passed } = piles;
  if (step === 'saved') return { ...piles, saves: piles.saves + 1 };
  if ('lack' in step) return { ...piles, ...step };
  if ('dealt' in step) {
    const shown = ahead.slice(0, 1);
    const lack = step.dealt.length > 0 ? undefined : 'No post of this period is left to review.';
    return { ...piles, ahead: [...shown, ...without(step.dealt, [...shown, ...answered, ...passed])], lack };
  }
  const rest = { ...piles, ahead: without(ahead, [step.post]), answered: without(answered, [step.post]) };
  return { ...rest, [step.to]: [step.post, ...rest[step.to]] };
}

export interface Queue extends Piles {
  answer(post: Dealt, label: Review['label']): void;
  undo(post: Dealt): void;
}

/** A topic's posts in the order of the draw. An answer moves on at once, and is saved behind the reader's back. */
export function useQueue(topic: string, period: Parameters): Queue {
  const { source, isConnected } = useFeed();
  const [piles, take] = useReducer(after, { ahead: [], answered: [], passed: [], saves: 0 });
  const overtakenAtMs = useRef<number[]>([]).current;
  useEffect(() => {
    if (!isConnected) return;
    const aborter = new AbortController();
    const times = overtakenAtMs.filter((atMs) => Date.now() - atMs < ASIDE.ms).length;
    const limit = String(HELD + Math.min(ASIDE.most, times * ASIDE.posts));
    source.ask('reviews/queue', toQuery({ topic, ...period, limit, hand: HAND }), aborter.signal).then(
      ({ posts }) => take({ dealt: posts.slice(-HELD) }),
      (error) => aborter.signal.aborted || take({ lack: messageOf(error) }),
    );
    return () => aborter.abort();
  }, [piles.saves, isConnected]);

  const send = async (post: Dealt, body: ReviewRequest, to: Pile, back: Pile): Promise<void> => {
    take({ post, to });
    let isOvertaken = false;
    const explains = ({ status, message }: Refusal): boolean => {
      isOvertaken = status === 409 || status === 404;
      if (isOvertaken) toast.set({ text: message });
      if (status === 409 && to === 'answered') overtakenAtMs.push(Date.now());
      return isOvertaken;
    };
    const retry = (): unknown => send(post, body, to, back);
    if (!(await write(source, { path: 'reviews', body }, { retry, explains })))
      take({ post, to: isOvertaken ? 'passed' : back });
    take('saved');
  };
  return {
    ...piles,
    answer: (post, label) =>
      send({ ...post, label }, { id: post.id, topic, label, ticket: post.ticket }, 'answered', 'ahead'),
    undo: (post) => send(post, undoOf({ id: post.id, topic, label: post.label }), 'ahead', 'answered'),
  };
}
