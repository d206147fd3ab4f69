// Posts that quote another, and sarcastic ones: opinions.ts CORPORA [MODEL]

import { Corpora } from '../../models/recipes/corpora.js';
import { sarcasm } from '../../models/recipes/world-corpora.js';
import { percent } from '../../src/cli/terminal/evaluation-text.js';
import { openScorer } from '../../src/library.js';

const AIRLINES = ['@united', '@USAirways', '@AmericanAir', '@SouthwestAir', '@JetBlue', '@VirginAmerica'];
const QUOTES = /\b[RM]T\W{0,3}@\w|["“]@\w+:/;

const [folder, model] = process.argv.slice(2);
const corpora = new Corpora(folder);
const scorer = await openScorer({ model, topics: AIRLINES.map((name) => ({ name })) });

const quoting = (await corpora.readAll('airline')).filter(({ text }) => QUOTES.test(text));
const results = await scorer.scoreAll(quoting.map(({ text }) => text));
const accuracy = (labels: string[]): string =>
  percent(labels.filter((label, at) => label === quoting[at].label).length / quoting.length);
console.log(`${quoting.length} airline tweets that quote another, accuracy`);
console.log(`  towards the airline: ${accuracy(results.map((post) => (post.topics[0] ?? post).label))}`);
console.log(`  of the whole post: ${accuracy(results.map(({ label }) => label))}`);

const rows = await sarcasm(corpora, 'task_A_En_test');
const sarcastic = await scorer.scoreAll(rows.filter(({ isSarcastic }) => isSarcastic).map(({ text }) => text));
const praised = sarcastic.filter(({ label }) => label === 'positive');
console.log(`${sarcastic.length} sarcastic test tweets, shown as positive: ${praised.length}`);
