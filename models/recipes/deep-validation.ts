// The posts that `deep`'s settings are chosen on. None was trained on, and none is in a test split.
import type { Example } from '../../src/training/example.js';
import type { Corpora } from './corpora.js';
import { brandPosts, isKeptForSarcasm } from './deep-sarcasm.js';
import { validationSets } from './held-out.js';
import { UMSAB_TRAINED, umsab } from './other-corpora.js';
import { isKeptBack, mozetic, nusax, sarcasm, weibo, wisesight } from './world-corpora.js';

export async function deepValidationSets(corpora: Corpora): Promise<Record<string, Example[]>> {
  const sets = await validationSets(corpora);
  const complaint = ({ text }: { text: string }): Example => ({ text, label: 'negative' });
  const sarcastic = (await sarcasm(corpora, 'train.En')).filter(({ isSarcastic }) => isSarcastic);
  sets.sarcasm = sarcastic.filter(isKeptForSarcasm).map(complaint);
  const brands = [...(await brandPosts(corpora, 'french')), ...(await brandPosts(corpora, 'spanish'))];
  const onceShownAsPraise = brands.filter(({ label, isCorrected }) => isCorrected || label === 'positive');
  sets.mockThanks = onceShownAsPraise.filter(isKeptForSarcasm);
  for (const language of [...UMSAB_TRAINED, 'spanish']) sets[language] = await umsab(corpora, language, 'val');
  sets.thai = (await wisesight(corpora, 'valid')).filter((post) => isKeptBack(post, 2));
  sets.weibo = (await weibo(corpora, 'train')).filter((post) => isKeptBack(post));
  sets.russian = (await mozetic(corpora, 'rus')).filter((post) => isKeptBack(post));
  sets.hungarian = (await mozetic(corpora, 'hun')).filter((post) => isKeptBack(post));
  sets.indonesian = [...(await nusax(corpora, 'train')), ...(await nusax(corpora, 'valid'))];
  return sets;
}
