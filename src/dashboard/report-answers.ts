import { postsIn } from '../panes/counts.js';
import type { Answers, KnownFigures, Summary } from '../server/api/answers.js';
import { valuesOf } from '../server/api/parameters.js';
import { ARRANGING, arranged, rowsOf } from '../server/api/topic-rows.js';
import type { Insights, ListKind, Refused, ReportContents, Slice, TopicContents } from '../server/report/contents.js';
import { ALL_POSTS } from '../topics/topic.js';
import { isFilter } from './filters.js';
import { type PageAnswers, Refusal } from './source.js';

/** A label is a list's side, and not its kind. */
const isNarrowing = (name: string): boolean => name === 'q' || (isFilter(name) && !/^(aspect_)?label$/.test(name));
const ONLY_THE_BUSIEST = 'A report holds that only for its busiest topics. The dashboard has it for all.';

function refuse(message: string, status?: number): never {
  throw new Refusal(message, status);
}

const answered = <Answer extends object>(held: Answer | Refused | undefined): Answer =>
  held && !('error' in held) ? held : refuse(held?.error ?? ONLY_THE_BUSIEST);

function evidenceIn({ lists }: Slice): Pick<Summary, 'drivers' | 'hashtags' | 'aspects'> {
  const counts = (wanted: ListKind, label: string): Summary['drivers']['positive'] =>
    lists.filter(([kind, , side]) => kind === wanted && side === label).map(([, term, , count]) => ({ term, count }));
  const aspects = (label: string): Summary['aspects']['praised'] =>
    lists
      .filter(([kind, , side]) => kind === 'aspect' && side === label)
      .map(([, aspect, , count, , against = 0]) => ({ aspect, positive: against, negative: against, [label]: count }));
  return {
    drivers: { positive: counts('driver', 'positive'), negative: counts('driver', 'negative') },
    hashtags: { positive: counts('hashtag', 'positive'), negative: counts('hashtag', 'negative') },
    aspects: { praised: aspects('positive'), blamed: aspects('negative') },
  };
}

type Answerers = { [Name in keyof PageAnswers]?: (query: URLSearchParams) => PageAnswers[Name] };

/** Looks up what the server would have worked out. What a report has not counted exactly, it refuses. */
export function reportAnswers(contents: ReportContents): Answerers {
  const { overview, findings, timeline, earlier, alerts, topics } = contents;
  const times = { window: overview.window, start: overview.start, end: overview.end, posts_gone: overview.posts_gone };
  const postsById = new Map(contents.posts.map((post) => [post.id, post]));
  const rows = new Map(rowsOf(overview).map((row) => [row.topic, row]));
  const named = (name: string): TopicContents =>
    topics.find(({ topic }) => topic === name) ??
    refuse(rows.has(name) ? ONLY_THE_BUSIEST : `No topic is called "${name}".`, 404);
  const topicOf = (query: URLSearchParams): TopicContents => named(query.get('topic') ?? ALL_POSTS);
  const insightsOf = (query: URLSearchParams): Insights => topicOf(query).insights ?? refuse(ONLY_THE_BUSIEST);
  const seriesOf = (name: string, { series } = timeline): Answers['timeline']['series'][0] =>
    series[topics.indexOf(named(name))];
  const limitOf = (query: URLSearchParams): number => Number(query.get('limit') ?? Number.POSITIVE_INFINITY);

  function sliceOf(query: URLSearchParams): Slice & { figures: KnownFigures } {
    const { topic, slices, insights } = topicOf(query);
    if (!query.has('from')) return { ...slices[0], figures: rows.get(topic) as KnownFigures };
    const [start, end] = ['from', 'to'].map((name) => new Date(query.get(name) ?? '').toISOString());
    // Alerts, steps and the later half may span the same minutes.
    const same = slices.filter((one) => one.start === start && one.end === end);
    const all = same.toReversed().flatMap((one) => one.lists);
    const lists = [...new Map(all.map((list) => [list.slice(0, 3).join(), list])).values()];
    const figures =
      same.find((one) => one.figures)?.figures ??
      seriesOf(topic).points.find((point) => point.start === start && point.end === end);
    if (!figures) refuse('A report holds evidence only for its whole period, its steps and its latest alerts.');
    return same.length > 0 || insights ? { start, end, figures, lists } : refuse(ONLY_THE_BUSIEST);
  }

  function posts(query: URLSearchParams): Answers['posts'] {
    const kind = [...query.keys()].find(isNarrowing) ?? (query.get('sort') === '-reach' ? 'reach' : 'posts');
    const [given, side] = [query.get(kind) ?? '', query.get('aspect_label') ?? query.get('label') ?? ''];
    const term = kind === 'author' ? given.toLowerCase().replace(/^@+/, '') : given;
    const lists = [...sliceOf(query).lists, ...(query.has('from') ? [] : topicOf(query).storyLists)];
    const list = lists.find((one) => one[0] === kind && one[1] === term && one[2] === side);
    if (!list && kind !== 'posts') refuse('A report holds only the posts behind its own figures.');
    const kept = (list?.[4] ?? []).slice(0, limitOf(query)).flatMap((id) => postsById.get(id) ?? []);
    return { ...times, total: list?.[3] ?? 0, offset: 0, posts: kept, next: null };
  }

  return {
    topics(query) {
      const matches = arranged(overview.topics, valuesOf(ARRANGING, query));
      return { ...overview, total: matches.length, topics: matches.slice(0, limitOf(query)) };
    },
    timeline(query) {
      const held = answered(query.has('from') ? earlier : timeline);
      return { ...held, series: query.getAll('topic').map((name) => seriesOf(name, held)) };
    },
    alerts: (query) => ({
      ...times,
      alerts: alerts.filter(
        ({ topic, id }) => topic === (query.get('topic') ?? topic) && id === (query.get('id') ?? id),
      ),
    }),
    summary(query) {
      const slice = sliceOf(query);
      const { start, end, figures, lists } = slice;
      return {
        posts: figures.positive === null ? null : postsIn(figures),
        posts_kept: lists.find(([kind, , side]) => kind === 'posts' && side === '')?.[3] ?? 0,
        window: query.has('from') ? null : overview.window,
        ...figures,
        ...evidenceIn(slice),
        start,
        end,
      } as Summary;
    },
    posts,
    'posts/page': posts,
    authors: (query) => insightsOf(query).authors[query.get('sort') ?? '-posts'],
    breakdown: (query) => answered(insightsOf(query).breakdowns[query.get('by') ?? '']),
    trends: (query) => answered(insightsOf(query)[query.has('from') ? 'laterTrends' : 'trends']),
    words: (query) => answered(query.has('from') ? undefined : insightsOf(query).words),
    themes: (query) => answered(insightsOf(query).themes),
    copies: (query) => answered(insightsOf(query).copies),
    findings: (query) => (query.has('topic') ? answered(topicOf(query).stories?.findings) : findings),
    spread: (query) => answered(topicOf(query).stories?.spread),
    replies: (query) => answered(topicOf(query).stories?.replies),
    notes: (query) => answered(topicOf(query).stories?.notes),
    'reviews/estimate': (query) => answered(insightsOf(query).estimate),
  };
}
