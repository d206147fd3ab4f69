import type { Contribution } from '../analysis/scored-post.js';
import { IdHash, textHashOf } from './hashes.js';
import { LedgerPage, PAGE_ENTRIES, type Verdicts } from './ledger-page.js';

/** Enough that a short file which is sent again is known, however old its posts are. */
export const LEAST_LEDGER_IDS = 100_000;
const LEAST_BUCKETS = 1024;
/** Entries are numbered afresh long before their numbers could outgrow 32 bits. */
const MOST_FORGOTTEN = 2 ** 30;

/** What tells one version of a post from another. */
export interface Version {
  text: string;
  editedAtMs?: number;
}

/** What a post is, given what the ledger holds for its id. */
export type Relation = 'new' | 'edit' | 'repeat' | 'superseded' | 'deleted';

export interface LedgerLimits {
  ledgerBytes: number;
  /** If given, so many ids are remembered, whatever the horizon and the memory. */
  ledgerIds?: number;
}

/**
 * The latest version of each recent id, found by a 64-bit hash of it. Entries are only ever added, and each hash bucket
 * chains from newest to oldest, so the oldest are forgotten just by letting their page go.
 */
export class Ledger {
  /** Oldest first. After changing them from outside, call `index`. */
  readonly pages: LedgerPage[] = [];
  /** The newest minute of any post that has been forgotten. */
  forgottenMinute = Number.NEGATIVE_INFINITY;
  size = 0;
  private newestInBucket = new Int32Array(LEAST_BUCKETS);
  /** An entry's number tells its page and slot. This is the first page's first, and 0 is no entry. */
  private firstEntry = PAGE_ENTRIES;
  private trimmedPages = 0;
  private trimmedMinute = Number.NEGATIVE_INFINITY;
  private readonly hash = new IdHash();

  constructor(private readonly limits: LedgerLimits) {}

  /** The number of the id's latest entry, or 0. Numbers change only once something has been forgotten. */
  find(id: string): number {
    const { high, low } = this.hash.of(id);
    let entry = this.newestInBucket[low & (this.newestInBucket.length - 1)];
    while (entry >= this.firstEntry) {
      const page = this.pageOf(entry);
      const slot = entry % PAGE_ENTRIES;
      if (page.idLow(slot) === low && page.idHigh(slot) === high) return entry;
      entry = page.links[slot];
    }
    return 0;
  }

  isDeleted(entry: number): boolean {
    return entry !== 0 && this.pageOf(entry).isDelete(entry % PAGE_ENTRIES);
  }

  relation(entry: number, { text, editedAtMs = 0 }: Version): Relation {
    if (entry === 0) return 'new';
    if (this.isDeleted(entry)) return 'deleted';
    const page = this.pageOf(entry);
    const knownMs = page.editedAtMs(entry % PAGE_ENTRIES);
    if (editedAtMs !== knownMs) return editedAtMs > knownMs ? 'edit' : 'superseded';
    return textHashOf(text) === page.textHash(entry % PAGE_ENTRIES) ? 'repeat' : 'edit';
  }

  /** The minute in which an entry was counted, if it was. */
  minute(entry: number): number | undefined {
    return entry === 0 ? undefined : this.pageOf(entry).minute(entry % PAGE_ENTRIES);
  }

  contribution(entry: number): Contribution | undefined {
    const minute = this.minute(entry);
    return minute === undefined ? undefined : { minute, ...this.pageOf(entry).verdictsAt(entry % PAGE_ENTRIES) };
  }

  notePost(id: string, { text, editedAtMs }: Version, minute: number | undefined, verdicts: Verdicts): void {
    const { high, low } = this.hash.of(id);
    this.openPage().add(high, low, textHashOf(text), editedAtMs, minute, verdicts);
    this.linkNewest();
  }

  noteDelete(id: string): void {
    const { high, low } = this.hash.of(id);
    this.openPage().add(high, low);
    this.linkNewest();
  }

  /** Forgets the oldest pages while they hold only final minutes, or there is no room for them. */
  trim(finalBeforeMinute: number): void {
    const { pages } = this;
    const { ledgerBytes, ledgerIds } = this.limits;
    if (pages.length === this.trimmedPages && finalBeforeMinute === this.trimmedMinute) return;
    let bytes = pages.reduce((sum, page) => sum + page.bytes, this.newestInBucket.byteLength);
    while (pages.length > 1) {
      const [oldest] = pages;
      const rest = this.size - oldest.length;
      const isSpent = oldest.newestMinute < finalBeforeMinute && rest >= LEAST_LEDGER_IDS;
      if (ledgerIds === undefined ? !isSpent && bytes <= ledgerBytes : rest < ledgerIds) break;
      pages.shift();
      bytes -= oldest.bytes;
      this.size = rest;
      this.firstEntry += PAGE_ENTRIES;
      this.forgottenMinute = Math.max(this.forgottenMinute, oldest.newestMinute);
    }
    this.trimmedPages = pages.length;
    this.trimmedMinute = finalBeforeMinute;
    if (this.firstEntry > MOST_FORGOTTEN) this.index();
  }

  /** Numbers and links all entries afresh, with at least a bucket for each. */
  index(): void {
    this.size = this.pages.reduce((sum, page) => sum + page.length, 0);
    this.newestInBucket = new Int32Array(Math.max(LEAST_BUCKETS, 2 ** Math.ceil(Math.log2(this.size))));
    this.firstEntry = PAGE_ENTRIES;
    for (const [place, page] of this.pages.entries())
      for (let slot = 0; slot < page.length; slot++) this.link(place, slot);
  }

  private pageOf(entry: number): LedgerPage {
    return this.pages[Math.floor((entry - this.firstEntry) / PAGE_ENTRIES)];
  }

  private openPage(): LedgerPage {
    const last: LedgerPage | undefined = this.pages[this.pages.length - 1];
    if (last && !last.isSealed) return last;
    const page = new LedgerPage((last?.number ?? -1) + 1);
    this.pages.push(page);
    return page;
  }

  private linkNewest(): void {
    const page = this.pages[this.pages.length - 1];
    if (++this.size > this.newestInBucket.length) this.index();
    else this.link(this.pages.length - 1, page.length - 1);
    if (page.isFull) page.seal();
  }

  private link(place: number, slot: number): void {
    const page = this.pages[place];
    const bucket = page.idLow(slot) & (this.newestInBucket.length - 1);
    page.links[slot] = this.newestInBucket[bucket];
    this.newestInBucket[bucket] = this.firstEntry + place * PAGE_ENTRIES + slot;
  }
}
