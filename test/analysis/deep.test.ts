import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { piecesOf } from '../../src/analysis/transformer/pieces.js';
import { createScorer, openScorer } from '../../src/library.js';
import { Moodwire, moodwire, scratchFile } from '../support/cli.js';

const model = 'deep';
const topicsFile = (yaml: string) => scratchFile('topics.yaml', yaml);
const casesIn = (name: string) =>
  readFileSync(`test/scoring/fixtures/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const CASES = casesIn('regressions');
// Each scorer loads the model, which costs more than most tests.
const [withNoTopics, withAcme] = await Promise.all([
  openScorer({ model }),
  openScorer({ model, topics: [{ name: 'Acme' }] }),
]);

describe('deep', () => {
  it.each([
    ['de', 'negative', 'Acme hat meinen Koffer schon wieder verloren, das ist eine Frechheit'],
    ['fr', 'positive', "Merci beaucoup Acme, un service excellent, je suis très content de l'équipe"],
    ['es', 'negative', 'El servicio de Acme es pésimo, nunca más vuelvo a comprar'],
    ['pt', 'positive', 'Adorei o atendimento da Acme, vocês são maravilhosos'],
    ['ja', 'negative', 'Acme の対応は本当に最悪でした。二度と使いたくない'],
  ])('scores a post in %s, and its topic', async (lang, label, text) => {
    expect(await withAcme.explain(text)).toMatchObject({
      lang,
      label,
      model,
      stage: 'transformer',
      topics: [{ label }],
    });
  });

  it("finds the team's own aspects in a foreign post, each topic's for itself", async () => {
    const path = topicsFile(
      'topics:\n  - name: Orbia\n    aspects:\n      panne: [coupure, incident]\n  - name: Зентел\naspects:\n  связь: [=сеть]\n',
    );
    const scorer = await openScorer({ model, topics: path, aspects: true });
    const texts = ["Orbia, marre de l'incident, c'est une honte", 'В Зентеле опять нет связи и сети, ужасно, incident'];
    expect((await scorer.scoreAll(texts)).map(({ aspects }) => aspects)).toMatchObject([
      [{ aspect: 'panne', start: 16, end: 26, label: 'negative' }],
      [{ aspect: 'связь', label: 'negative' }],
    ]);
  });

  it('names the emotion, whichever stage gave the verdict', async () => {
    const texts = [
      'I love this so much, best day ever!',
      'I am so scared, this is terrifying',
      'The shop opens at nine on Monday',
    ];
    expect((await withNoTopics.scoreAll(texts)).map(({ emotion }) => emotion)).toEqual(['joy', 'fear', undefined]);
    expect((await withNoTopics.explain(texts[0])).stage).toBe('learned');
  });

  it('gives no negative post the emotion joy', async () => {
    const texts = [
      'thanks for nothing, you lost my bag',
      'lol this is the worst service ever',
      'haha you idiots broke it, thank you',
    ];
    const posts = await withNoTopics.scoreAll(texts);
    expect(posts.map(({ label, emotion }) => [label, emotion === 'joy'])).toEqual(texts.map(() => ['negative', false]));
  });

  it.each([
    ['Der Kundendienst von Acme war heute wirklich furchtbar', 'furchtbar', -1],
    ['Hier soir le repas chez Acme était délicieux', 'délicieux', 1],
    ['昨日の Acme の対応は最悪でした', '最悪', -1],
  ])('shows which word weighed most for the verdict on "%s"', async (text, word, sign) => {
    const { tokens, topic_tokens, score } = await withAcme.explain(text);
    for (const shares of [tokens, topic_tokens?.Acme ?? []]) {
      const [{ token, start, end, share }] = shares.toSorted((a, b) => sign * (b.share - a.share));
      expect([token, text.slice(start, end), Math.sign(share)]).toEqual([word, word, sign]);
    }
    expect((await withAcme.score(text)).score).toBe(score);
  });

  it('lets the process exit during inference, as it does when its reader leaves', async () => {
    const script = `import { openScorer } from ${JSON.stringify(pathToFileURL('dist/index.js'))};
      const scorer = await openScorer({ model: 'deep' });
      await scorer.score('Die Lieferung kam schon wieder viel zu spät');
      scorer.scoreAll(Array.from({ length: 200 }, (_, at) => at + ' Die Lieferung kam schon wieder zu spät.'.repeat(40)));
      setTimeout(() => process.exit(0), 200);`;
    const { exited } = new Moodwire([], { cli: scratchFile('exits.mjs', script) });
    expect(await exited).toMatchObject({ status: 0, stderr: '' });
  });

  it('opens a folder of format 1, which has one exit for English and one for the rest', async () => {
    const scorer = await openScorer({ model: 'test/analysis/fixtures/format-1', topics: [{ name: 'Acme' }] });
    const posts = await scorer.scoreAll([
      'so @Acme, good or not, who knows',
      'Ich war heute wieder bei @Acme in der Stadt',
    ]);
    expect(posts).toMatchObject([
      { label: 'positive', topics: [{ label: 'negative' }] },
      { label: 'negative', topics: [{ label: 'positive' }] },
    ]);
  });

  it('passes every regression case, and all of the kinds but the known ones', async () => {
    const brands = ['Best Buy', 'Goodyear', 'Liquid Death', 'Resident Evil', 'Target'].map((name) => ({ name }));
    const scorers = [withNoTopics, await openScorer({ model, topics: brands })];
    const failures = [];
    for (const each of [...CASES, ...casesIn('kinds').filter(({ kind }) => kind !== 'foreign')]) {
      const { kind, text, label, higher, lower, same } = each;
      const posts = await scorers[Number(kind === 'brand_name')].scoreAll(same ?? (higher ? [higher, lower] : [text]));
      const [first, ...others] = posts.map((post) => post.topics[0] ?? post);
      const isAlike = (other) => other.label === first.label && Math.abs(other.score - first.score) <= 0.05;
      const isRight = first.label === label || (kind.startsWith('non_english') && first.label === 'unscored');
      if (!(higher ? first.score > others[0].score : same ? others.every(isAlike) : isRight)) failures.push(each);
    }
    expect(failures.filter((each) => CASES.includes(each))).toEqual([]);
    const lines = failures.map((each) => `${JSON.stringify(each)}\n`);
    await expect(lines.join('')).toMatchFileSnapshot('../scoring/fixtures/kinds.deep.failing.jsonl');
  });

  it('gives the same scores in any batch, order and number of threads', async () => {
    const texts = CASES.flatMap(({ text }) => text ?? []);
    const [one, two] = [withNoTopics, await openScorer({ model, modelThreads: 2 })];
    const alone = [];
    for (const text of texts) alone.push(await one.score(text));
    const [together, reversed] = await Promise.all([two.scoreAll(texts), two.scoreAll(texts.toReversed())]);
    expect(together).toEqual(alone);
    expect(reversed.reverse()).toEqual(alone);
  });

  it('keeps names silent, and lets no narrowing topic move another', async () => {
    const scoreOf = async (name: string, more = []) => {
      const scorer = await openScorer({ model, topics: [{ name }, ...more] });
      const posts = await scorer.scoreAll([
        `so ${name} had another delay I see`,
        `Ich war heute wieder bei ${name} und es gab einen delay`,
      ]);
      return posts.map(({ topics }) => topics[0].score);
    };
    const plain = await scoreOf('Best Buy');
    expect(await scoreOf('Liquid Death')).toEqual(plain);
    expect(await scoreOf('Best Buy', [{ name: 'delays', query: '"Best Buy" AND delay' }])).toEqual(plain);
  });

  it('parts rivals at a contrast written without spaces, and reads a hashtag that holds a name', async () => {
    const topics = topicsFile('topics: [{name: 羽笔航空, group: air}, {name: 东方航空, group: air}]');
    const scorer = await openScorer({ model, topics });
    const posts = await scorer.scoreAll([
      '羽笔航空很差，但是东方航空很好',
      '羽笔航空很差可是东方航空很好',
      '羽笔航空は最悪だけど东方航空は最高',
      '#羽笔航空服务太差了# 今天的航班',
    ]);
    expect(posts.map((post) => post.topics.map(({ label }) => label).join())).toEqual([
      ...Array(3).fill('negative,positive'),
      'negative',
    ]);
  });

  it('follows an override in any language, and keeps it to its own topic', async () => {
    const yaml = (overrides: string) => topicsFile(`topics:\n  - {name: Acme, overrides: {${overrides}}}\n  - Globex`);
    const topics = yaml('sick: positive, krank: positive');
    const [plain, overridden] = [
      await openScorer({ model, topics: yaml('zzz: 0') }),
      await openScorer({ model, topics }),
    ];
    const english = 'the Acme seats are sick';
    expect((await overridden.score(english)).topics).toEqual(createScorer({ topics }).score(english).topics);
    const german = 'Die Sitze von Acme sind ja krank, und morgen fliege ich mit Globex';
    const [before, after] = [await plain.score(german), await overridden.score(german)];
    expect(after.topics).toEqual([expect.objectContaining({ label: 'positive' }), before.topics[1]]);
  });

  it('finds the verdict on a name at the end of a very long post, in a bounded number of pieces', async () => {
    const text = `${'Der Zug fährt um neun Uhr vom Bahnhof ab. '.repeat(2000)}${'Acme ist furchtbar, ich hasse diesen schrecklichen Laden. '.repeat(8)}`;
    expect((await withAcme.score(text)).topics[0].label).toBe('negative');
    const pieces = piecesOf(100_000, 126, [54_321]);
    expect(pieces).toHaveLength(8);
    expect(pieces.filter(({ first, end }) => first <= 54_321 && end > 54_321 && end - first <= 126)).toHaveLength(1);
  });

  it('gives the same through the commands as through the library', async () => {
    const texts = ['Das war wirklich ein wunderbarer Abend', 'well that took a while'];
    const file = scratchFile('posts.txt', texts.join('\n'));
    const expected = JSON.parse(JSON.stringify(await withNoTopics.scoreAll(texts)));
    const lines = (await moodwire(['score', file, '--model', model])).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toMatchObject(expected);
    const { topics } = JSON.parse(await moodwire(['report', file, '--model', model, '--json']));
    expect(topics[0]).toMatchObject({
      unscored: 0,
      mean: expect.closeTo((expected[0].score + expected[1].score) / 2, 3),
    });
  });

  it('refuses damaged weights', async () => {
    const folder = dirname(scratchFile('unused', ''));
    cpSync('models/deep', folder, { recursive: true });
    const path = join(folder, 'model.onnx');
    writeFileSync(path, readFileSync(path).fill(0, 2 ** 20, 2 ** 20 + 2 ** 18));
    expect(await new Moodwire(['check', '--model', folder]).exited).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^moodwire: .*model.onnx is damaged[^\n]*\n$/),
    });
  });
});
