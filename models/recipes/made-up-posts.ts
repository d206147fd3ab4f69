// Posts that fill gaps in the corpora: templates from posts/, and airline tweets moved into other trades.
import { readFileSync } from 'node:fs';
import type { GoldLabel } from '../../src/formats/read-files.js';
import { expand } from '../../src/text/lexicon.js';
import { seededRandom, shuffled } from '../../src/training/aspects/random.js';
import type { Example } from '../../src/training/example.js';

const POSTS_PER_LINE = 12;

/** `labels` are towards Acme, then towards Globex. */
export function templatePosts(name: 'english' | 'foreign' | 'rivals'): { text: string; labels: GoldLabel[] }[] {
  const random = seededRandom();
  let labels: GoldLabel[];
  const lines = readFileSync(new URL(`posts/${name}.txt`, import.meta.url), 'utf8').split('\n');
  return lines.flatMap((line) => {
    if (line.startsWith('[')) labels = line.slice(1, -1).split(' ') as GoldLabel[];
    if (!/^[^#[]/.test(line)) return [];
    const spellings = shuffled(expand(line), random);
    const texts = spellings.slice(0, Math.max(POSTS_PER_LINE, 3 * Math.sqrt(spellings.length)));
    return texts.map((text) => ({ text: random() < 0.5 && /\w$/.test(text) ? `${text}.` : text, labels }));
  });
}

const AIRLINE_WORDS = 'flight plane airline airport gate bag luggage pilot crew seat ticket fly flying flew'.split(' ');
const TRADES = [
  'order|van|company|store|checkout|parcel|package|driver|staff|size|voucher|shop|shopping|shopped',
  'connection|router|provider|office|shop|phone|modem|engineer|technicians|line|contract|stream|streaming|streamed',
  'payment|app|bank|branch|counter|card|money|manager|tellers|account|statement|bank|banking|banked',
  'meal|kitchen|restaurant|mall|window|drink|food|chef|waiters|table|coupon|eat|eating|ate',
  'train|carriage|railway|station|platform|bike|suitcase|conductor|staff|seat|pass|travel|travelling|travelled',
  'booking|room|hotel|lobby|desk|key|laundry|receptionist|cleaners|bed|reservation|stay|staying|stayed',
  'update|console|studio|server|menu|save|data|developer|team|profile|subscription|play|playing|played',
].map((trade) => trade.split('|'));
const AIRLINE_WORD = new RegExp(`\\b(${AIRLINE_WORDS.join('|')})(?=s?\\b)`, 'gi');

/** Each tweet that has an airline's words, with another trade's in their place. The label stays. */
export function inOtherTrades(examples: readonly Example[], random = seededRandom()): Example[] {
  return examples.flatMap((example) => {
    const trade = TRADES[Math.floor(random() * TRADES.length)];
    const text = example.text.replace(AIRLINE_WORD, (word) => trade[AIRLINE_WORDS.indexOf(word.toLowerCase())]);
    return text === example.text ? [] : { ...example, text };
  });
}
