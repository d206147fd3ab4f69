import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lexiconEntries } from '../../src/text/lexicon.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';
import { newArchive, post } from './support.js';

const TEXTS = [
  ...[
    'lost my BAG',
    'bags again',
    '#Bag',
    '@bag.bsky.social hi',
    'bag.com is down',
    "the bag's gone",
    'https://t.co/bag',
    'baggage',
  ],
  ...[
    '𝐁𝐀𝐆 lost',
    'ｂａｇ',
    'ʙᴀɢ',
    'b\u200bag',
    'bág',
    'ba\u0301g',
    'b&#97;g',
    'b&amp;#97;g',
    'b&aacute;g',
    '🅑🅐🅖',
    'bag &amp; coat',
  ],
  ...[
    'Straße',
    'STRASSE',
    'ﬂight late',
    'Nestlé',
    'NESTLÉ’S',
    "McDonald's",
    'McDonalds',
    'Coca-Cola',
    'AT&amp;T',
    'İstanbul',
    'ıstanbul',
  ],
  ...[
    'ПРИВЕТ мир',
    'ΟΔΟΣ',
    '東京 へ',
    '서울 날씨',
    'so 😡 now',
    'I ❤️ it',
    "50% off; drop table 'x' $1",
    'Łódź',
    'Œuf',
    'Việt Nam',
  ],
  ...['Müller Brötchen', 'Mueller Brötchen', 'Muller Broetchen', 'Mu\u0308ller', 'MUELLER', 'Ålborg', 'Oersted'],
];
const QUERIES = [
  ...[
    'bag',
    'bag*',
    '#bag',
    '@bag',
    '"lost my bag"',
    'bag -lost',
    'NOT bag',
    'bag OR flight',
    'lost NEAR/2 bag',
    'strasse',
    'straße',
    'nestle',
  ],
  ...[
    "mcdonald's",
    'mcdonalds',
    '"coca cola"',
    'AT&T',
    'istanbul',
    'привет',
    'οδος',
    '東京',
    '서울',
    '😡',
    '❤',
    '"50% off"',
    'lodz',
    'oeuf',
    'viet',
  ],
  ...['Müller', 'Mueller', 'Muller', '"Müller Brötchen"', '"Mueller Broetchen"', 'Aalborg', 'Ørsted'],
  ...['from:ann', 'from:İPEK_1', 'is:reply', '=Müller', 'bag lang:es', 'is:repost OR flight', 'bag -is:reply'],
];

/** Among enough other posts that the file of words is gone by. */
async function archiveOf(posts: object[], how: string) {
  const archive = await newArchive({ postsASegment: 100 });
  const silent = { text: '...', lang: 'en', excluded: 'past_horizon' };
  await archive.keep([
    ...posts,
    ...Array.from({ length: 4 * posts.length }, () => post(0, 'neutral', undefined, silent)),
  ]);
  if (how === 'index') await archive.index();
  return archive;
}

const HOWS = ['letters', 'index'];

it.each(HOWS)('finds exactly what a topic with that query matches, in any spelling, by %s', async (how) => {
  const posts = TEXTS.map((text, at) =>
    post(0, 'neutral', undefined, {
      text,
      author: at % 3 ? 'Ann' : [undefined, '@İpek_1'][at % 2],
      lang: at % 2 ? 'es' : 'en',
      repost: at % 5 === 0 || undefined,
      reply: at % 4 === 0 || undefined,
    }),
  );
  const { json } = await archiveOf(posts, how);
  const tokenizer = new Tokenizer();
  let found = 0;
  for (const q of QUERIES) {
    const matcher = new TopicMatcher([{ name: 'sought', query: q }]);
    const wanted = posts
      .filter((one) => matcher.match(tokenizer.tokenize(one.text), one).length > 0)
      .map(({ text }) => text);
    const answer = await json(`/api/posts?${new URLSearchParams({ q, sort: 'time', limit: '100' })}`);
    expect([answer.total, answer.posts.map(({ text }) => text)], q).toEqual([wanted.length, wanted]);
    expect((await json(`/api/trial?${new URLSearchParams({ q })}`)).posts).toBe(wanted.length);
    found += Number(wanted.length > 0);
  }
  expect(found).toBeGreaterThan(QUERIES.length - 4);
});

it.each(HOWS)('misses no form of a word that the matcher finds, in any language, by %s', async (how) => {
  const rules = lexiconEntries('word-forms').flatMap(([entry, section]) => {
    const [, isEnding, context, plain, form] = /^(-?)(.*)\/(.*)>(.*?)-?$/.exec(entry) ?? [];
    if (form === undefined) return [];
    const lang = section === 'any' ? undefined : section.split(' ')[0];
    const spell = (stem, affix) => (isEnding ? stem + context + affix : affix + stem);
    const stem = /[a-z]/.test(entry.normalize('NFD')) ? 'zen' : (/\p{L}/u.exec(form)?.[0] ?? 'क').repeat(3);
    return [{ word: spell(stem, plain), text: spell(stem, form), lang }];
  });
  const others = [
    ['Orbia', "l'Orbia"],
    ["McDonald's", 'McDonald’s’ta'],
    ['أوربيا', 'وإورْبـيا'],
    ['مصطفى', 'لمصطفی'],
    ['السلام', 'ﻟﻠﺴﻼﻡ'],
    ['זנטל', 'בְּזֶנְטֶל'],
    ['ゼンデル', 'ｾﾞﾝﾃﾞﾙの'],
    ['羽笔', '#羽笔航空#晚点'],
  ].map(([word, text]) => ({ word, text, lang: undefined }));
  const bySection = [...new Set(rules.map(({ lang }) => lang))].map((own) => rules.filter(({ lang }) => lang === own));
  const form = fc.oneof(
    fc.constantFrom(...bySection).chain((some) => fc.constantFrom(...some)),
    fc.constantFrom(...others),
  );
  const respelt = fc.constantFrom(
    (text) => text,
    (text) => `#${text}`,
    (text) => text.toUpperCase(),
    (text) => text.normalize('NFD'),
    (text) => [...text].join('\u200b'),
  );
  const cases = fc.sample(fc.tuple(form, respelt, fc.constantFrom('', '*')), { numRuns: 120, seed: 25 });
  const posts = cases.map(([{ text, lang }, respell]) => post(0, 'neutral', undefined, { text: respell(text), lang }));
  const { json } = await archiveOf(posts, how);
  const tokenizer = new Tokenizer();
  let found = 0;
  for (const [place, [{ word }, , star]] of cases.entries()) {
    const q = word + star;
    const matcher = new TopicMatcher([{ name: 'sought', query: q }]);
    const wanted = posts.filter((one) => matcher.match(tokenizer.tokenize(one.text), one).length > 0);
    expect((await json(`/api/posts?${new URLSearchParams({ q, limit: '0' })}`)).total, q).toBe(wanted.length);
    found += Number(wanted.includes(posts[place]));
  }
  expect(found).toBeGreaterThan(0.9 * cases.length);
});
