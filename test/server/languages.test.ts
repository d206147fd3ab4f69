import { expect, it } from 'vitest';
import { directionOf } from '../../src/dashboard/direction.js';
import { digestNotice } from '../../src/server/digest.js';
import { NOON, newArchive, post } from '../archive/support.js';

const ALL = 'from=2009-06-01T12:00:00Z&to=2009-06-01T17:00:00Z';
const said = (count: number, label, lang: string, textOf: (at: number) => string, from = 0) =>
  Array.from({ length: count }, (_, at) => post(from + at, label, 'Orbia', { text: textOf(at), lang }));

it("names the words that set each side apart, without the language's stop words, and counts them exactly", async () => {
  const { keep, json, archive } = await newArchive();
  const troubles = ["plus d'électricité depuis", 'toujours pas de electricite pour', 'le service client raccroche à'];
  await keep([
    ...said(60, 'negative', 'fr', (at) => `Orbia, ${troubles[at % 3]} ${at} avec mon contrat`),
    ...said(2, 'negative', 'en', () => 'awful'),
    ...said(30, 'positive', 'fr', (at) => `Orbia, merci pour ${at} avec mon contrat`),
    ...said(30, 'neutral', 'fr', (at) => `Orbia, ${at} avec mon contrat`),
  ]);
  const { negative, positive } = await json(`/api/words?topic=Orbia&${ALL}`);
  expect(negative).toMatchObject({ posts: 62, english: 2 });
  expect(negative.terms.map(({ term, posts }) => [term, posts])).toEqual([
    ['électricité', 40],
    ['service client raccroche', 20],
  ]);
  expect(positive.terms).toEqual([{ term: 'merci', posts: 30, q: '"merci"' }]);
  for (const { q, posts } of negative.terms)
    expect((await json(`/api/posts?topic=Orbia&label=negative&${ALL}&${new URLSearchParams({ q })}`)).total).toBe(
      posts,
    );
  const { lines } = await digestNotice(archive, 'daily', (NOON + 720) * 60_000);
  expect(lines.at(-1)).toContain('In negative posts: électricité, service client raccroche. In positive posts: merci.');
});

it.each([
  [
    'ja',
    ['配送 荷物 到着', 'バッテリー 充電 電池', '料金 請求 値上げ'],
    (a, b) => `また${a}で${b}のことで困っています`,
  ],
  ['ko', ['배송 택배 도착', '배터리 충전 전원', '요금 청구 인상'], (a, b) => `오늘 ${a}도 ${b}에서 힘들어요`],
  [
    'de',
    ['verspätung züge anschluss', 'gebühren konto überweisung', 'gepäck koffer förderband'],
    (a, b) => `Erst ${a}, dann ${b}`,
  ],
  ['es', ['tarjeta cargo robo', 'cajero efectivo billete', 'clave acceso móvil'], (a, b) => `@banco ${a} y ${b}`],
])('names themes in whole words of %s, and never after an account', async (lang, subjects, sentence) => {
  const { keep, json } = await newArchive();
  const groups = subjects.map((subject) => subject.split(' '));
  const textOf = (at: number) => {
    const [words, turn] = [groups[at % 3], Math.floor(at / 3)];
    return sentence(words[turn % 3], words[(turn + 1) % 3]) + (at % 15 === 0 && lang === 'es' ? ' banco' : '');
  };
  await keep(said(270, 'negative', lang, textOf));
  const { themes } = await json(`/api/themes?${ALL}`);
  expect(themes.map(({ name, posts }) => [name.split(', ').sort(), posts]).sort()).toEqual(
    groups.map((words) => [words.toSorted(), 90]).sort(),
  );
});

it('gives a rising Japanese word whole', async () => {
  const { keep, json } = await newArchive();
  const openings = ['また', 'なぜか', 'すぐに', 'もう'];
  await keep([
    ...said(200, 'negative', 'ja', () => '配送と荷物のことで困っています'),
    ...said(40, 'negative', 'ja', (at) => `${openings[at % 4]}キャンセルされた`, 150),
  ]);
  const { terms } = await json('/api/trends?from=2009-06-01T13:40:00Z&to=2009-06-01T15:20:00Z');
  expect(terms).toMatchObject([{ term: 'キャンセル', posts: 40 }]);
});

it.each([
  ['@acme_help Acme خدمة سيئة جدا https://t.co/abcdefghij', 'rtl'],
  ['RT @acme: השירות גרוע', 'rtl'],
  ['شكرا means thanks', 'ltr'],
])('lays out "%s" by most of its letters', (text, direction) => expect(directionOf(text)).toBe(direction));
