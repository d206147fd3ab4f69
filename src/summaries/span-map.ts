/** How many minutes one summary covers, from the finest tier to the coarsest. Each span divides the next. */
export const SPANS = [1, 10, 60, 360] as const;

export const startOf = (minute: number, tier: number): number => Math.floor(minute / SPANS[tier]) * SPANS[tier];

/** The memory that an encoded summary takes. One character beyond Latin-1 doubles a whole string. */
function bytesOf(value: string | undefined): number {
  return value ? 100 + value.length * (/[\u0100-\uffff]/.test(value) ? 2 : 1) : 0;
}

const SPAN_BYTES = 250;
const NO_VALUES: ReadonlyMap<string, string> = new Map();

/** Encoded summaries by tier, start and topic, with a running total of their memory. */
export class SpanMap {
  bytes = 0;
  readonly tierBytes = SPANS.map(() => 0);
  private readonly tiers = SPANS.map(() => new Map<number, { values: Map<string, string>; bytes: number }>());

  at(tier: number, start: number): ReadonlyMap<string, string> {
    return this.tiers[tier].get(start)?.values ?? NO_VALUES;
  }

  bytesAt(tier: number, start: number): number {
    return this.tiers[tier].get(start)?.bytes ?? 0;
  }

  get(tier: number, start: number, topic: string): string | undefined {
    return this.tiers[tier].get(start)?.values.get(topic);
  }

  /** Undefined removes the summary. */
  set(tier: number, start: number, topic: string, value: string | undefined): void {
    const earlier = this.get(tier, start, topic);
    if (value === earlier) return;
    const span = this.tiers[tier].get(start) ?? { values: new Map<string, string>(), bytes: 0 };
    const addedBytes = bytesOf(value) - bytesOf(earlier) + (span.values.size === 0 ? SPAN_BYTES : 0);
    this.tiers[tier].set(start, span);
    span.bytes += addedBytes;
    this.tierBytes[tier] += addedBytes;
    this.bytes += addedBytes;
    if (value === undefined) span.values.delete(topic);
    else span.values.set(topic, value);
    if (span.values.size === 0) this.remove(tier, start);
  }

  remove(tier: number, start: number): ReadonlyMap<string, string> {
    const values = this.at(tier, start);
    this.tierBytes[tier] -= this.bytesAt(tier, start);
    this.bytes -= this.bytesAt(tier, start);
    this.tiers[tier].delete(start);
    return values;
  }

  /** The starts of a tier's spans that end by this minute, oldest first. */
  endingBy(tier: number, minute = Number.POSITIVE_INFINITY): number[] {
    const starts: number[] = [];
    for (const start of this.tiers[tier].keys()) if (start + SPANS[tier] <= minute) starts.push(start);
    return starts.sort((a, b) => a - b);
  }
}
