import { describe, expect, it } from 'vitest';
import { Analyzer } from '../../src/analysis/analyzer.js';
import { ForeignAspects } from '../../src/aspects/foreign.js';
import { loadModel } from '../../src/scoring/load-scorer.js';
import { OverrideMatcher } from '../../src/scoring/overrides.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';

const tokenizer = new Tokenizer();

describe('a query', () => {
  it.each([
    ['engie', 'fr', ["d'Engie", 'qu’ENGIE', "#l'engie d'#Engie"], ['engies', "aujourd'engie"]],
    ['engie*', 'fr', ["d'EngieHome"], ['dengie']],
    ['dell', 'it', ['un Dell', "Dell's"], ["dell'Italia"]],
    ['Italia', 'it', ["dell'Italia", "l'Italia"], ['italiano']],
    ['Türkiye', 'tr', ["Türkiye'nin", 'turkiyede', "#Türkiye'de"], ['türk']],
    ["McDonald's", 'tr', ["McDonald's'ta"], []],
    ['orbia OR don OR you OR ford', 'en', ["Orbia'll", "Ford'd"], ["don't", "you're", 'Fords', 'Forda', "d'Orbia"]],
    ['don', undefined, ['Don'], ["don't"]],
    ['Зентел', 'ru', ['в Зентеле', 'Зентелом', '#Зентела'], ['Зентелит']],
    ['"Почта России"', 'ru', ['на Почте России', 'почтой россии'], ['почти России']],
    ['=Зентел OR ="Почта России"', 'ru', ['#зентел', 'ПОЧТА России'], ['в Зентеле', 'почте России']],
    ['=engie*', 'fr', ['EngieHome'], ["d'Engie"]],
    ['Biedronka', 'pl', ['w Biedronce', 'Biedronkę', 'Biedronki'], ['biedron']],
    ['ford', 'pl', ['Forda', 'w Fordzie'], ['Fords']],
    [
      'Polska',
      'pl',
      ['w Polsce', 'sukces Polski', 'do polski', 'mistrz #Polski'],
      ['ten polski film', 'Polski film', 'Hej! Polski film'],
    ],
    ['maska', 'pl', ['Maski', 'nowe maski'], []],
    ['Müller', 'en', ['Müller', 'Mueller', 'Muller', "MUELLER's", '#mueller', '@mueller'], ['Muellers', 'Miller']],
    ['Mueller', 'de', ['Mueller', 'Müller', 'Müllers', '#Müller', 'Müller'.normalize('NFD')], ['Muller']],
    ['Muller OR Manul', 'de', ['Muller', 'Müller'], ['Mueller', 'Manuel']],
    ['=Müller OR =Kaercher', 'de', ['Müller', 'Kaercher'], ['Mueller', 'Kärcher']],
    ['"Müller Brötchen" OR Kärch* OR Duessel*', 'de', ['Mueller Brötchen', 'Kaercher', 'Düsseldorf'], []],
    ['Ørsted OR Aalborg', 'da', ['Oersted', 'Orsted', 'Ålborg'], ['Alborg']],
    ['京都', 'ja', ['京都に行く', '明日京都へ', '東京と京都'], ['東京都', '東京都知事', '#東京都']],
    ['Telia', 'fi', ['Telialla', 'Telian'], []],
    ['زنتل', 'ar', ['بزنتل', 'وزنـــتل', 'زَنْتَل'], ['مزنتل']],
    ['الأهلي', 'ar', ['للاهلى', 'والأهلي'], ['اهل']],
    ['خدمة', 'ar', ['الخدمه', 'وخدمتكم'], ['خدم']],
    ['זנטל', 'he', ['בזנטל', 'ולזֶנטל'], ['אזנטל']],
    ['ゼンデル', 'ja', ['ｾﾞﾝﾃﾞﾙの', 'ゼンデルショップで', '#ゼンデル障害', 'ゼンデル'.normalize('NFD')], ['センテル']],
    ['ライン', 'ja', ['ラインで送る', 'ラインペイ'], ['オンラインで', 'ラインナップ', '#オンライン']],
    ['ライン*', 'ja', ['ラインナップ'], ['オンライン']],
    ['配送', 'ja', ['値上げの配送料'], []],
    ['小米', 'zh', ['小米手机'], ['喝小米粥']],
    ['애플', 'ko', ['새 애플은', '애플스토어', '#애플', '애플ㅋㅋ'], ['파인애플', '애플리케이션', '연애 플랜']],
    ['#羽笔航空#', 'zh', ['今天#羽笔航空#又晚点了', '#羽笔航空 '], ['羽笔航空', '#晚点#羽笔航空']],
    ['羽笔航空', 'zh', ['#羽笔航空回应晚点#', '@羽笔航空 你好'], []],
    ['LG OR 3M', 'tr', ["LG'nin", "3M'in"], []],
    ['BP OR we OR IT', 'en', ["BP'll"], ["we'll", "it'd"]],
    ['الراجحي', 'ar', ['#مصرف_الراجحي', '#شكرا_للراجحي'], ['#مصرف_الاهلي']],
    ['"Почта России" OR stc OR ford', 'ru', ['#почта_россии', '#شركة_stc'], ['#ford_fans']],
    ['コカ・コーラ', 'ja', ['コカコーラ', 'コカ・コーラ', 'ｺｶ･ｺｰﾗ'], []],
    ['楽天 NEAR/3 障害', 'ja', ['楽天モバイルの通信障害'], ['楽天で買った本を読んでいたら障害']],
    ['삼성 NEAR/1 배터리', 'ko', ['삼성전자 갤럭시 배터리가'], ['삼성 갤럭시 새 배터리']],
    ['#いぬ', 'ja', ['#猫#いぬ'], []],
  ])('%s finds its forms in %s', (query, lang, matching, others) => {
    const matcher = new TopicMatcher([{ name: 'topic', query }]);
    const isFound = (text) => matcher.match(tokenizer.tokenize(text), { lang }).length > 0;
    expect([...matching, ...others].filter(isFound)).toEqual(matching);
  });
});

it.each([
  ['Zentel', "Zentel'in interneti yine kesildi", true],
  ['Orbia', 'Le service client d’Orbia ne répond jamais', true],
  ['زنتل', 'اتصلت بزنتل ثلاث مرات ولا أحد يرد', true],
  ['أوربيا', 'طلبت من اوربيا وتأخر الطلب', true],
  ['ゼンデル', 'ｾﾞﾝﾃﾞﾙの回線がまた止まった', true],
  ['リオン', 'ミリオンセラーの本を読んだ', false],
  ['이크로', '마이크로 케이블을 새로 샀어요', false],
  ['Зентел', 'В Зентеле опять не работает связь', true],
  ['#羽笔航空#', '今天#羽笔航空#又晚点了', true],
  ['Zentel', 'Od wczoraj nie mam internetu w Zentelu', true],
  ['=Zentel', 'Od wczoraj nie mam internetu w Zentelu', false],
])('the topic %s goes by the language of "%s"', (query, text, isFound) => {
  const topics = parseTopicsFile(`topics:\n  - name: brand\n    query: ${query}\n`, 'topics.yaml');
  expect(new Analyzer(loadModel('learned'), { topics }).analyze({ text }).topics).toHaveLength(Number(isFound));
});

it("a topic's other spelling is not lent to another topic", () => {
  const matcher = new TopicMatcher(['Müller', 'Muller', 'Mueller'].map((query) => ({ name: query, query })));
  const topicsOf = (text) => matcher.match(tokenizer.tokenize(text), { lang: 'de' }).map(({ topic }) => topic);
  expect(topicsOf('Mueller')).toEqual(['Müller', 'Mueller']);
  expect(topicsOf('Muller')).toEqual(['Müller', 'Muller']);
});

it('an override is found as a query is, but not in an address', () => {
  const finder = new OverrideMatcher(
    ['ужас', 'ライン', 'sick', "can't wait", '=панда'].map((phrase) => ({ phrase, score: 1 })),
  );
  const found = (text, lang) => finder.find(tokenizer.tokenize(text), lang).map(({ phrase }) => phrase);
  expect(found('я в ужасе от панды', 'ru')).toEqual(['ужас']);
  expect(found('オンラインでﾗｲﾝ', 'ja')).toEqual(['ライン']);
  expect(found('@sick sick.com siiick #sick, cant wait', 'en')).toEqual(['sick', 'sick', "can't wait"]);
});

it.each([
  ['fr', 'top', ["c'est top", 'pas cher, top', 'pas cher mais top'], ["c'est pas top", 'pas du tout top']],
  ['fr', 'pas mal', ['pas mal'], []],
  ['pt', 'top', ['no app top'], ['não é top']],
  ['ru', 'огонь', ['огонь не то слово'], ['совсем не огонь']],
  ['tr', 'efsane', ['efsane'], ['hiç efsane değil']],
  ['ja', '神', ['神だ'], ['神じゃない', '神ではない', '神ではありません']],
  ['zh', '给力', ['真给力'], ['不给力', '不是很给力']],
  ['ko', '대박', ['대박이다'], ['대박은 아니다']],
])('in %s, the override %s does not hold where it is negated', (lang, phrase, holding, negated) => {
  const finder = new OverrideMatcher([{ phrase, score: 1 }]);
  const holds = (text) => finder.find(tokenizer.tokenize(text), lang).length > 0;
  expect([...holding, ...negated].filter(holds)).toEqual(holding);
});

it("the team's own aspects are found in the plural", () => {
  const aspects = new ForeignAspects([{ name: 'panne', words: ['incident', 'réseau', 'tren', '=coupure'] }]);
  const text = "pannes d'incidents réseaux trenes coupures panneaux";
  const places = aspects.placesIn(tokenizer.tokenize(text), 'fr', 'acme', []);
  expect(places.map(({ start, end }) => text.slice(start, end))).toEqual(text.split(' ').slice(0, 4));
});
