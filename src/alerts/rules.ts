import type { DropRule, SpikeRule, ThresholdRule, TrendRule } from '../topics/alert-rules.js';
import { type History, type Split, WARM_UP_TICKS } from './history.js';
import { netError, netOf, sizeOf, surpriseOfCount, surpriseOfGloom, type Votes } from './votes.js';

/** What a rule saw. The baseline is kept from when it fired, so that a crisis never becomes its own baseline. */
export interface Breach {
  startMinute: number;
  votes: Votes;
  baselineNet: number | null;
  voicesPerMinute: number | null;
}

export const LEAST_SURPRISE = 13;
// Most of the allowance of false alerts is spent where it gets a drop caught within five minutes: on spans of about
// that length, if they hold enough votes to show one.
const PROMPT_VOTES = 150;
const PROMPT_MINUTES = [4, 5];
const PROMPT_SURPRISE = 9;
/** A spike must also stand out from the minutes just before it, as mornings are busier than the daily mean. */
export const LEAD_UP_MINUTES = 30;
/** A shorter burst is spread over so long, as some sources deliver a few minutes' posts at once. */
const LEAST_SPIKE_MINUTES = 3;
export const CALM_MINUTES = 10;
// How far back across its line a threshold must come, so that wavering on it is one alert.
const NET_MARGIN = 0.05;
const FEW_SHARE = 0.8;

/** Looks at the minutes from `fromMinute` to just before `endMinute`. */
export function findBreach(
  rule: TrendRule,
  history: History,
  fromMinute: number,
  endMinute: number,
): Breach | undefined {
  const votes = history.between(fromMinute, endMinute);
  // Most topics of a long list are this quiet.
  if (votes.voices < rule.minAuthors - 1) return undefined;
  if (rule.kind === 'drop') return findDrop(rule, history, fromMinute, endMinute);
  if (rule.kind === 'spike') return findSpike(rule, history, fromMinute, endMinute);
  const isBreach = rule.netBelow === undefined ? votes.voices >= rule.minAuthors : isBelow(rule, votes, rule.netBelow);
  return isBreach ? { startMinute: fromMinute, votes, baselineNet: null, voicesPerMinute: null } : undefined;
}

/** The first minute of the calm that ends an alert, if there has been one. It asks more than the breach's absence. */
export function findCalm(rule: TrendRule, history: History, breach: Breach, endMinute: number): number | undefined {
  const minutes = rule.kind === 'spike' ? CALM_MINUTES : Math.max(CALM_MINUTES, rule.windowMinutes);
  const startMinute = endMinute - minutes;
  const votes = history.between(startMinute, endMinute);
  if (votes.voices < rule.minAuthors / 3) return startMinute;
  if (rule.kind === 'spike') {
    return votes.voices < ((breach.voicesPerMinute ?? 0) * minutes * (1 + rule.factor)) / 2 ? startMinute : undefined;
  }
  if (rule.kind === 'threshold') {
    const { netBelow, minAuthors, windowMinutes } = rule;
    const isFew = (votes.voices * windowMinutes) / minutes < minAuthors * FEW_SHARE;
    return (netBelow === undefined ? isFew : netOf(votes) >= netBelow + NET_MARGIN) ? startMinute : undefined;
  }
  const alertLevel = (breach.baselineNet ?? 0) - rule.points / 100;
  return history.best(startMinute, endMinute, ({ startMinute: from, recent }) => {
    if (endMinute - from < CALM_MINUTES || sizeOf(recent) < rule.minAuthors) return 0;
    return netOf(recent) - alertLevel - Math.max(rule.points / 200, 2 * netError(recent));
  })?.startMinute;
}

/** Where votes are many they may be a sample, and it is `voices` that tells how many voted. */
const scoredVoices = (votes: Votes): number => Math.max(sizeOf(votes), sizeOf(votes) > 100 ? votes.voices : 0);

const isBelow = (rule: ThresholdRule, votes: Votes, net: number): boolean =>
  scoredVoices(votes) >= rule.minAuthors && netOf(votes) < net;

function findDrop(rule: DropRule, history: History, fromMinute: number, endMinute: number): Breach | undefined {
  const split = history.best(fromMinute, endMinute, ({ startMinute, recent, baseline }) => {
    if (sizeOf(baseline) < 1 || scoredVoices(recent) < rule.minAuthors) return 0;
    if (netOf(baseline) - netOf(recent) < rule.points / 100) return 0;
    const isPrompt = PROMPT_MINUTES.includes(endMinute - startMinute) && sizeOf(recent) >= PROMPT_VOTES;
    return surpriseOfGloom(recent, baseline) - (isPrompt ? PROMPT_SURPRISE : LEAST_SURPRISE);
  });
  return split && breachOf(split, split.baseline.voices / Math.max(1, split.baselineTicks));
}

function findSpike(rule: SpikeRule, history: History, fromMinute: number, endMinute: number): Breach | undefined {
  const dailyPace = ({ baseline, baselineTicks }: Split): number => (baseline.voices + 1) / baselineTicks;
  const pace = (split: Split): number => {
    const leadUp = history.between(split.startMinute - LEAD_UP_MINUTES, split.startMinute);
    return Math.max(dailyPace(split), leadUp.voices / LEAD_UP_MINUTES);
  };
  const split = history.best(fromMinute, endMinute, (candidate) => {
    const { voices } = candidate.recent;
    const minutes = Math.max(LEAST_SPIKE_MINUTES, endMinute - candidate.startMinute);
    if (candidate.baselineTicks < WARM_UP_TICKS || voices < rule.minAuthors) return 0;
    if (voices < rule.factor * dailyPace(candidate) * minutes) return 0;
    const expected = pace(candidate) * minutes;
    return voices < rule.factor * expected ? 0 : surpriseOfCount(voices, expected) - LEAST_SURPRISE;
  });
  return split && breachOf(split, pace(split));
}

function breachOf({ startMinute, recent, baseline }: Split, voicesPerMinute: number): Breach {
  return { startMinute, votes: recent, baselineNet: sizeOf(baseline) >= 1 ? netOf(baseline) : null, voicesPerMinute };
}
