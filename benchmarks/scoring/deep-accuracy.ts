// `deep` in other languages: npx tsx benchmarks/scoring/deep-accuracy.ts CORPORA [MODEL]
import { Corpora } from '../../models/recipes/corpora.js';
import { UMSAB_TRAINED, umsab } from '../../models/recipes/other-corpora.js';
import { isKeptBack, mozetic, nusax, weibo, wisesight } from '../../models/recipes/world-corpora.js';
import { percent } from '../../src/cli/terminal/evaluation-text.js';
import { openScorer } from '../../src/library.js';
import type { Example } from '../../src/training/example.js';
import { evaluate } from '../../src/training/metrics.js';

const [folder, model = 'deep'] = process.argv.slice(2);
const corpora = new Corpora(folder);
const scorer = await openScorer({ model, aspects: false });

const sets: Record<string, Example[]> = {};
for (const language of [...UMSAB_TRAINED, 'spanish']) sets[language] = await umsab(corpora, language, 'test');
sets.thai = await wisesight(corpora, 'test');
sets.weibo = await weibo(corpora, 'test');
sets.indonesian = await nusax(corpora, 'test');
// It has no test split. None of it is trained on, and these are not the posts that settings were chosen on.
sets.hungarian = (await mozetic(corpora, 'hun')).filter((post) => !isKeptBack(post)).filter((_, at) => at % 10 === 0);

for (const [name, examples] of Object.entries(sets)) {
  const { accuracy, macroF1 } = evaluate(examples, await scorer.scoreAll(examples.map(({ text }) => text)));
  const isTwoSided = examples.every(({ label }) => label !== 'neutral');
  const figure = isTwoSided ? `accuracy by sign ${percent(accuracy)}` : `macro-F1 ${percent(macroF1)}`;
  console.log(`${name}, ${examples.length} posts: ${figure}`);
}
