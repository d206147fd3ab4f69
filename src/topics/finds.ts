const NO_FIND = -1;

/** One find is a term's number, then its first token and one past its last. Its place is where that starts in the list. */
export enum Find {
  First = 1,
  End = 2,
  Size = 3,
}

/** The terms that one post holds, in the order of the post. */
export class Finds {
  /** Valid up to `length`. */
  readonly list: number[] = [];
  length = 0;
  /** By term, its last place; and by find, the same term's place before. */
  private readonly lastPlaces: Int32Array;
  private readonly earlierPlaces: number[] = [];

  constructor(termCount: number) {
    this.lastPlaces = new Int32Array(termCount).fill(NO_FIND);
  }

  readonly has = (term: number): boolean => this.lastPlaces[term] !== NO_FIND;

  clear(): void {
    for (let at = 0; at < this.length; at += Find.Size) this.lastPlaces[this.list[at]] = NO_FIND;
    this.length = 0;
  }

  add(term: number, first: number, end: number): void {
    this.earlierPlaces[this.length / Find.Size] = this.lastPlaces[term];
    this.lastPlaces[term] = this.length;
    this.list[this.length++] = term;
    this.list[this.length++] = first;
    this.list[this.length++] = end;
  }

  isLastOfItsTerm(place: number): boolean {
    return this.lastPlaces[this.list[place]] === place;
  }

  /** In order. */
  private placesOf(terms: ReadonlySet<number>): number[] {
    const places: number[] = [];
    // Either may run to thousands, so the shorter is the one to go through.
    if (this.length <= terms.size * Find.Size) {
      for (let at = 0; at < this.length; at += Find.Size) if (terms.has(this.list[at])) places.push(at);
      return places;
    }
    for (const term of terms)
      for (let at = this.lastPlaces[term]; at !== NO_FIND; at = this.earlierPlaces[at / Find.Size]) places.push(at);
    return places.length > 1 ? places.sort((left, right) => left - right) : places;
  }

  /** Names that overlap, such as `acme` within "acme air", make one span. */
  spansOf(names: ReadonlySet<number>): number[] {
    const { list } = this;
    const spans: number[] = [];
    for (const at of this.placesOf(names)) {
      const last = spans.length - 1;
      if (last > 0 && list[at + Find.First] < spans[last]) spans[last] = Math.max(spans[last], list[at + Find.End]);
      else spans.push(list[at + Find.First], list[at + Find.End]);
    }
    return spans;
  }
}
