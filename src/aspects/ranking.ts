import { readLexicon } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';

/** How many posts, or sentences, judge an aspect each way. */
export interface AspectCounts {
  aspect: string;
  positive: number;
  negative: number;
  /** Leave it out where it is not counted. */
  neutral?: number;
  /** The words that it is called, where they are known. Being called something is the plainest judgement. */
  opinions?: readonly { count: number }[];
}

/** The product itself is judged in most posts, which says no more than its topic's own verdicts do. */
const WHOLE_PRODUCT_WEIGHT = 0.12;
/** A kind of product is the collection's own when it has this share of the leading aspect's count. */
const WHOLE_PRODUCT_SHARE = 0.5;
/** Among this many verdicts, one or two are strays. */
const VERDICTS_FOR_STRAYS = 30;
const MOST_STRAYS = 2;
/** So small a side is mostly the other side misread: nobody praises delays. */
const MISREAD_SHARE = 1 / 7;

const wholes = lazy(() => readLexicon('aspects/wholes'));

const judged = ({ positive, negative }: AspectCounts): number => positive + negative;

/** The aspects that are only the product itself: "flight" for an airline, though not for a bank. */
function wholeProducts(aspects: readonly AspectCounts[]): Set<string> {
  const most = aspects.reduce((count, each) => Math.max(count, judged(each)), 0);
  const isWhole = (each: AspectCounts): boolean =>
    wholes().get(each.aspect) === 'always' || (wholes().has(each.aspect) && judged(each) >= WHOLE_PRODUCT_SHARE * most);
  return new Set(aspects.filter(isWhole).map(({ aspect }) => aspect));
}

function sortedBy<T extends AspectCounts>(aspects: readonly T[], meritOf: (aspect: T) => number): T[] {
  return aspects.toSorted(
    (a, b) => meritOf(b) - meritOf(a) || (b.neutral ?? 0) - (a.neutral ?? 0) || (a.aspect < b.aspect ? -1 : 1),
  );
}

/** All of one collection's aspects, the most worth reading first: judged often, seldom merely named, and no whole product. */
export function rankAspects<T extends AspectCounts>(aspects: readonly T[]): T[] {
  const whole = wholeProducts(aspects);
  return sortedBy(aspects, (each) => {
    const judgedShare = judged(each) / (judged(each) + (each.neutral ?? 0) || 1);
    const described = each.opinions?.reduce((sum, { count }) => sum + count, 0) ?? 0;
    return (judged(each) * judgedShare + described) * (whole.has(each.aspect) ? WHOLE_PRODUCT_WEIGHT : 1);
  });
}

/** What one collection praises or blames, the most first. An aspect may be on both sides. Give it both sides' leaders. */
export function aspectsOnSide<T extends AspectCounts>(aspects: readonly T[], side: 'positive' | 'negative'): T[] {
  const whole = wholeProducts(aspects);
  const strays = aspects.reduce((sum, each) => sum + judged(each), 0) < VERDICTS_FOR_STRAYS ? 0 : MOST_STRAYS;
  return sortedBy(
    aspects.filter((each) => each[side] > Math.max(strays, MISREAD_SHARE * judged(each)) && !whole.has(each.aspect)),
    (each) => each[side],
  );
}
