// The yardstick for the pipeline's totals, so it imports nothing from src/.

interface Verdict {
  label: 'positive' | 'neutral' | 'negative' | 'unscored';
  score: number | null;
}

export interface Scored extends Verdict {
  id: string;
  created_at: string;
  excluded?: string;
  topics: (Verdict & { topic: string })[];
}

/** Counts scored records into groups. `groupOf` gives a topic's group at a time, or nothing to leave it out. */
export function recount(scored: Scored[], groupOf: (topic: string, timeMs: number) => string | false) {
  const groups = new Map<string, Verdict[]>();
  for (const post of scored.filter((record) => !record.excluded)) {
    for (const verdict of [{ ...post, topic: 'all' }, ...post.topics]) {
      const group = groupOf(verdict.topic, Date.parse(post.created_at));
      if (group && !groups.get(group)?.push(verdict)) groups.set(group, [verdict]);
    }
  }
  const figures = (verdicts: Verdict[]) => {
    const [positive, neutral, negative, unscored] = ['positive', 'neutral', 'negative', 'unscored'].map(
      (label) => verdicts.filter((verdict) => verdict.label === label).length,
    );
    const counted = positive + neutral + negative;
    const hasNet = counted > 0 && counted >= unscored;
    const sum = verdicts.reduce((total, { score }) => total + Math.round((score ?? 0) * 10_000), 0);
    return {
      positive,
      neutral,
      negative,
      unscored,
      net: hasNet ? (positive - negative) / counted : null,
      mean: hasNet ? sum / 10_000 / counted : null,
    };
  };
  return Object.fromEntries([...groups].map(([group, verdicts]) => [group, figures(verdicts)]));
}

/** Published records in the same form. Empty ones are left out, as a recount never makes them. */
export function byGroup(
  records: Record<string, number | string | null>[],
  groupOf: (record: Record<string, unknown>) => string,
) {
  const entries = records.map((record) => {
    const { positive, neutral, negative, unscored, net, mean } = record;
    return [groupOf(record), { positive, neutral, negative, unscored, net, mean }] as const;
  });
  return Object.fromEntries(
    entries.filter(([, each]) => each.positive || each.neutral || each.negative || each.unscored),
  );
}
