/** From token `first` to the one before `end`. */
export interface Span {
  first: number;
  end: number;
}

/** A hit's pairs of token indices. */
export function spansOf(pairs: readonly number[]): Span[] {
  const spans: Span[] = [];
  for (let pair = 0; pair < pairs.length; pair += 2) spans.push({ first: pairs[pair], end: pairs[pair + 1] });
  return spans;
}

/** In order. Spans that overlap become one. */
export function merged(spans: readonly Span[]): Span[] {
  const all: Span[] = [];
  for (const { first, end } of spans.toSorted((left, right) => left.first - right.first)) {
    const last = all.at(-1);
    if (last && first < last.end) last.end = Math.max(last.end, end);
    else all.push({ first, end });
  }
  return all;
}

/** The place of the first span that ends after `token`. The spans are in order and apart. */
export function placeFrom(spans: readonly Span[], token: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= token) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whether any of the spans, which are in order and apart, has a token from `first` to the one before `end`. */
export function touches(spans: readonly Span[], first: number, end = first + 1): boolean {
  const place = placeFrom(spans, first);
  return place < spans.length && spans[place].first < end;
}

export const without = <T extends Span>(spans: readonly T[], taken: readonly Span[]): readonly T[] =>
  taken.length === 0 ? spans : spans.filter(({ first, end }) => !touches(taken, first, end));
