// Made-up posts, random slices of them, and what each slice holds, worked out with nothing from src/.
import { post } from '../archive/support.js';

export const TOPICS = ['acme', 'bolt'];
const LABELS = ['positive', 'neutral', 'negative', 'negative', 'unscored'];
const WORDS = ['bag', 'crew', 'gate', 'late', 'seat', 'lovely', 'strike', 'coffee', 'refund'];
const ZONES = [
  'UTC',
  'Europe/London',
  'America/New_York',
  'America/Havana',
  'Asia/Kolkata',
  'Asia/Kathmandu',
  'America/St_Johns',
];
/** Europe's clocks went back on 29 October, and America's on 5 November. */
const [FIRST_MS, DAYS, DAY_MS] = [Date.UTC(2023, 9, 24), 16, 86_400_000];

export function seeded(seed: number) {
  const below = (count: number) => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((seed / 2 ** 32) * count);
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}

export function madeUp({ below, pick }, id: string) {
  const verdict = () => {
    const label = pick(LABELS);
    return { label, score: { positive: 0.5, neutral: 0, negative: -0.75, unscored: null }[label] };
  };
  const words = Array.from({ length: 3 }, () => pick(WORDS));
  const aspect = () => ({
    aspect: pick(['bag', 'customer service']),
    start: 0,
    end: 3,
    ...verdict(),
    topics: pick([undefined, ['acme']]),
  });
  return post(0, 'neutral', undefined, {
    id,
    created_at: new Date(FIRST_MS + below(DAYS * DAY_MS)).toISOString(),
    text: words.join(' ') + pick(['', '', '?', ' https://example.com/?a']),
    ...verdict(),
    topics: TOPICS.filter((_, at) => below(3) > at).map((topic) => ({ topic, ...verdict() })),
    lang: pick(['en', 'en', 'es', undefined]),
    emotion: pick(['anger', 'joy', undefined]),
    author: pick(['Ann', 'ann', 'Bob', 'Éva', undefined]),
    followers: pick([undefined, 10, 1000, 5000]),
    engagement: pick([undefined, below(50)]),
    hashtags: pick([undefined, ['Fail']]),
    drivers: [{ term: words[0], start: 0, end: words[0].length, share: pick([1, -1]) }],
    aspects: Array.from({ length: below(3) }, aspect),
    fields: pick([undefined, { Region: 'EMEA' }, { region: 'emea', 'Sales area': 'North West' }, { Region: 'APAC' }]),
  });
}

/** A post as one topic sees it. */
export const rowsOf = (posts, topic: string) =>
  posts.flatMap((one) => {
    const verdict = topic === 'all' ? one : one.topics.find((each) => each.topic === topic);
    const aspects = one.aspects.filter(({ topics }) => topic === 'all' || (topics?.includes(topic) ?? true));
    const region = Object.values(one.fields ?? {})[0]?.toLowerCase();
    const row = {
      ...one,
      ms: Date.parse(one.created_at),
      region,
      named: [...new Set(aspects.map(({ aspect }) => aspect))],
    };
    return verdict ? { ...row, label: verdict.label, score: verdict.score } : [];
  });

export const VALUES = {
  lang: (row) => [row.lang],
  emotion: (row) => [row.emotion],
  label: (row) => [row.label],
  author: (row) => [row.author?.toLowerCase()],
  aspect: (row) => (row.named.length > 0 ? row.named : [undefined]),
  'field.REGION': (row) => [row.region],
};

export const has = (row, word: string) => row.text.split(/[ ?]/).includes(word);

const SEARCHES = {
  'bag OR crew': (row) => has(row, 'bag') || has(row, 'crew'),
  'sentiment:negative -late': (row) => row.label === 'negative' && !has(row, 'late'),
  'followers>1000 OR gate': (row) => row.followers > 1000 || has(row, 'gate'),
  'NOT followers>=1k': (row) => !(row.followers >= 1000),
  'is:question OR emotion:Joy': (row) => row.text.endsWith('?') || row.emotion === 'joy',
  '(aspect:"Customer Service" seat) OR (lang:es -label:neutral)': (row) =>
    (row.named.includes('customer service') && has(row, 'seat')) || (row.lang === 'es' && row.label !== 'neutral'),
  '-field.region:APAC engagement<30': (row) => row.region !== 'apac' && row.engagement < 30,
  'field."sales area":"north west"': (row) => row.fields?.['Sales area'] !== undefined,
};

const FILTERS: [name: string, value: string, passes: (row) => boolean][] = [
  ['label', 'Negative', (row) => row.label === 'negative'],
  ['lang', 'English', (row) => row.lang === 'en'],
  ['emotion', 'ANGER', (row) => row.emotion === 'anger'],
  ['aspect', 'Bag', (row) => row.named.includes('bag')],
  ['author', '@ANN', (row) => row.author?.toLowerCase() === 'ann'],
  ['hashtag', 'fail', (row) => row.hashtags !== undefined],
  ['field.region', 'Emea', (row) => row.region === 'emea'],
  ['without', 'lang', (row) => row.lang === undefined],
  ...Object.entries(SEARCHES).map(([q, passes]) => ['q', q, passes]),
];

const formats = new Map(
  ZONES.map((timeZone) => [
    timeZone,
    new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' }),
  ]),
);

/** Such as `2023-10-29 01:30`. */
export const clockOf = (ms: number, zone: string) => formats.get(zone).format(ms);

const dayOf = (ms: number) => new Date(ms).toISOString().slice(0, 10);

/** By step, what is the same for two times in one step. */
export const STEP_KEYS = {
  '1h': (ms, zone) => Math.floor(ms / 60_000) - Number(clockOf(ms, zone).slice(-2)),
  '6h': (ms, zone) => `${clockOf(ms, zone).slice(0, 10)} ${Math.floor(Number(clockOf(ms, zone).slice(11, 13)) / 6)}`,
  '1d': (ms, zone) => clockOf(ms, zone).slice(0, 10),
  '7d': (ms, zone) => {
    const day = new Date(clockOf(ms, zone).slice(0, 10));
    return dayOf(day.getTime() - ((day.getUTCDay() + 6) % 7) * DAY_MS);
  },
};

/** Each filter has its turn, beside some that are drawn. */
export function randomSlice({ below, pick }, turn: number) {
  const [tz, topic] = [ZONES[turn % ZONES.length], pick(['all', ...TOPICS])];
  const drawn = [...Array.from({ length: below(2) }, () => pick(FILTERS)), FILTERS[turn % FILTERS.length]];
  const filters = [...new Map(turn === FILTERS.length ? [] : drawn.map((filter) => [filter[0], filter])).values()];
  const fromMs = FIRST_MS + (2 * 1440 + below(6 * 1440)) * 60_000;
  const toMs = fromMs + (1440 + below(6 * 1440)) * 60_000;
  const [from, to] = [fromMs, toMs].map(dayOf);
  const byTime = (row) => row.ms >= fromMs && row.ms < toMs;
  const [period, isWithin] = pick([
    [{ from, to }, (row) => clockOf(row.ms, tz) >= from && clockOf(row.ms, tz) < to],
    [{ from: fromMs, to: toMs }, byTime],
    [{ from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() }, byTime],
  ]);
  const asked = { tz, topic, ...period, ...Object.fromEntries(filters) };
  return { asked, isWithin, passes: (row) => filters.every(([, , passes]) => passes(row)) };
}

export const SLICES = FILTERS.length + 1;

export function figuresOf(rows) {
  const [positive, neutral, negative, unscored] = ['positive', 'neutral', 'negative', 'unscored'].map(
    (label) => rows.filter((row) => row.label === label).length,
  );
  const scored = positive + neutral + negative;
  const followed = rows.filter((row) => row.followers !== undefined);
  const reach = followed.length > 0 ? followed.reduce((sum, row) => sum + row.followers, 0) : null;
  const net = scored > 0 && scored >= unscored ? (positive - negative) / scored : null;
  return {
    positive,
    neutral,
    negative,
    unscored,
    reach,
    net: net && { asymmetricMatch: (given) => Math.abs(given - net) < 1e-4 },
  };
}
