import { expect, test } from 'vitest';
import { LanguageJudge } from '../../src/scoring/language/judge.js';
import { Tokenizer } from '../../src/text/tokenizer.js';

const [judge, tokenizer] = [new LanguageJudge(), new Tokenizer()];
const languageOf = (text: string, tag?: string) => judge.languageOf(tokenizer.tokenize(text), tag);

const CLEAR = {
  en: ['I love it', 'my flight was delayed again', 'Worst customer service ever', 'good morning everyone'],
  de: ['Lieferung dauert ewig, Kundendienst antwortet nicht'],
  fr: ['Livraison rapide, produit conforme à mes attentes'],
  it: ['Spedizione veloce, prodotto perfetto come sempre'],
  pt: ['Atendimento demorado, ninguém resolve nada'],
  tr: ['Kargo çok geç geldi, bir daha almam'],
  ru: ['Доставка опять задерживается, поддержка молчит'],
  ja: ['会議は午後三時に始まります。'],
  ko: ['배송이 너무 늦어서 실망했습니다'],
  id: ['Kirimannya lama banget, saya kecewa dengan toko ini'],
  hi: ['delivery abhi tak nahi aayi, bahut bekar service hai', 'यह सेवा बहुत खराब है और कोई जवाब नहीं देता'],
  ar: ['الخدمة سيئة جدا ولا أحد يرد'],
};

test.each(Object.entries(CLEAR))('clear text is %s, whatever its tag', (lang, texts) => {
  for (const text of texts)
    for (const tag of [undefined, 'und', 'en-US', 'de', 'tr'])
      expect([text, tag, languageOf(text, tag)]).toEqual([text, tag, { lang, isForeign: lang !== 'en' }]);
});

test.each([
  [undefined, undefined],
  ['qme', undefined],
  ['EN-gb', 'en'],
  ['English', 'en'],
  ['pt_BR', 'pt'],
  ['deu', 'de'],
  ['German', 'de'],
  ['in', 'id'],
  ['tl', 'tl'],
])('with too little text, the tag %s gives %s', (tag, lang) => {
  expect(languageOf('👍 10/10', tag)).toEqual({ lang, isForeign: lang !== undefined && lang !== 'en' });
});

test.each(['hi', 'meh', 'ugh Ryanair', 'Toyota Corolla'])('%j is too short to be taken for foreign', (text) => {
  expect(languageOf(text).isForeign).toBe(false);
});

test.each([
  ['垃圾', 'zh'],
  ['赞', 'zh'],
  ['だめ', 'ja'],
  ['¯\\_(ツ)_/¯', undefined],
  ['Perkhidmatan syarikat ini sangat teruk, saya tak nak naik lagi', 'ms'],
  ['phone thoda slow hai but camera mast hai', 'hi'],
  ['network is good nahi', 'hi'],
  ['refund chahiye please help', 'hi'],
  ['Abhi is a great singer', 'en'],
])('%s is %s', (text, lang) => expect(languageOf(text).lang).toBe(lang));

test.each([...Object.values(CLEAR).flat(), 'très déçu', 'Dịch vụ quá tệ', 'kötü', 'ভালো না', 'ダメだ'])(
  'decomposed letters read as composed ones: %s',
  (text) => {
    const read = (form: string) => {
      const tokens = tokenizer.tokenize(text.normalize(form));
      const words = Array.from({ length: tokens.count }, (_, index) => tokens.word(index).text);
      return [judge.languageOf(tokens), words];
    };
    expect(read('NFD')).toEqual(read('NFC'));
  },
);
