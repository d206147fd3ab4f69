// Puts new phrases, slang and emoji of lexicons/ into a trained model, at their listed strengths: relist.ts IN OUT
import { writeFileSync } from 'node:fs';
import { EntryFlag, type LearnedModel } from '../../src/scoring/learned/model.js';
import { loadModel } from '../../src/scoring/load-scorer.js';
import { encodeModel } from '../../src/scoring/model-file.js';
import { entriesFor } from '../../src/training/adapt/entries.js';
import { type DraftEntry, withEntries } from '../../src/training/learned/draft.js';
import { ListedEntries } from '../../src/training/learned/listed-entries.js';

const [from, out] = process.argv.slice(2);
const model = loadModel(from) as LearnedModel;
const entries = entriesFor(model, [], 1);
const listed = new Map<number, DraftEntry>();
new ListedEntries(listed).addAll();
for (const [key, entry] of listed) {
  const known = entries.get(key);
  const isNew = !known || entry.flags & EntryFlag.Fixed || entry.flags & ~known.flags & EntryFlag.EndsPhrase;
  const { rarity, flags } = known ?? entry;
  entries.set(key, { ...(isNew ? entry : known), rarity, flags: flags | entry.flags });
}
writeFileSync(out, encodeModel(withEntries(model, entries)));
