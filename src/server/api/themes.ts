import { forEachCopy } from '../../archive/queries/copies.js';
import { forEachMatch } from '../../archive/queries/matches.js';
import { recordsAt } from '../../archive/queries/records.js';
import { themesOf } from '../../insights/themes/themes.js';
import { Counts } from '../../panes/counts.js';
import { TermFinder } from '../../terms/term-finder.js';
import { type CopyGroup, CopyGroups } from '../../text/copy-groups.js';
import { fingerprintOf } from '../../text/fingerprint.js';
import type { Copies, Themes } from './answers.js';
import { termsApart } from './contrast.js';
import { limit } from './parameters.js';
import { earlierSpan } from './periods.js';
import { postsAsked, question } from './question.js';
import { inTurns, type SampledPost, sampled } from './sample.js';

const MOST_RISING_TERMS = 10;
/** Fewer are a person posting twice, or a stock phrase. */
const LEAST_COPIES = 5;

export const themes = question<Themes>()({
  about: 'The stories that the posts tell, each with its size, its net and a typical post.',
  takes: { limit: limit(10) },
  async answer({ snapshot }, asked) {
    const { topic, limit } = asked;
    const now = await sampled(snapshot, postsAsked(asked));
    const span = earlierSpan(asked);
    const isMixed = snapshot.history.isMixed([asked.period, span], topic);
    const before = isMixed ? undefined : await sampled(snapshot, { ...postsAsked(asked), span });
    const rising = (before ? await termsApart(now.sample, before.sample, MOST_RISING_TERMS) : []).flatMap((term) =>
      term.replace(/^#/, '').split(' '),
    );
    const found = themesOf(
      now.sample.map(({ text, lang }) => ({ text, lang: lang ?? undefined })),
      { ignored: new TermFinder().termsOf(topic), rising: new Set(rising) },
    );
    const counts = found.map(() => new Counts());
    const queries = found.map(({ q }) => q);
    await forEachMatch(snapshot, now.rows, queries, ({ side }, place) => counts[place][side]++, { broad: true });
    const originals = found.map((theme) => now.sample[theme.typical]);
    const typical = await recordsAt(snapshot, originals, asked.topic);
    const themes = found
      .map((theme, place) => ({
        ...theme,
        posts: counts[place].posts,
        net: counts[place].net,
        typical: typical[place],
      }))
      .filter(({ posts }) => posts > 0)
      .sort((a, b) => b.posts - a.posts)
      .slice(0, limit);
    const other = themes.reduce((rest, { posts }) => rest - posts, now.posts);
    return { posts: now.posts, sampled: now.sample.length, other, themes };
  },
});

export const copies = question<Copies>()({
  about: 'Texts that were posted many times over, as in a campaign. A repost is no copy.',
  takes: { limit: limit(5, 15) },
  async answer({ snapshot }, asked) {
    const { limit } = asked;
    const { rows, posts, sample } = await sampled(snapshot, postsAsked(asked));
    const groups = new CopyGroups();
    const firsts = new Map<CopyGroup, SampledPost>();
    await inTurns(sample, (post) => {
      const group = post.repost ? undefined : groups.add(fingerprintOf(post.text));
      if (group?.posts === 1) firsts.set(group, post);
    });
    const originals = [...firsts]
      .filter(([group]) => group.posts >= (posts > sample.length ? 2 : LEAST_COPIES))
      .sort(([a], [b]) => b.posts - a.posts)
      .slice(0, limit)
      .map(([, post]) => post);
    const found = originals.map(() => ({ counts: new Counts(), authors: new Set<string>() }));
    const texts = originals.map(({ text }) => text);
    await forEachCopy(snapshot, rows, texts, ({ side, author }, place) => {
      found[place].counts[side]++;
      if (author) found[place].authors.add(author.toLowerCase());
    });
    const typical = await recordsAt(snapshot, originals, asked.topic);
    const copies = found
      .map(({ counts, authors }, place) => ({
        posts: counts.posts,
        authors: authors.size || null,
        net: counts.net,
        typical: typical[place],
      }))
      .filter((group) => group.posts >= LEAST_COPIES)
      .sort((a, b) => b.posts - a.posts);
    return { copies };
  },
});
