import { hash } from 'node:crypto';
import { POINTER_FIELDS, type Post } from '../post.js';
import type { Row } from './row.js';

/** 17, r17 or row-0017: a number that another file may well use again. */
const COUNTER = /^\D{0,20}0*\d{1,7}$/;
/** X allows an edit for an hour, and no service moves a post further. */
const MOST_EDIT_SECONDS = 3600;
const DAY_SECONDS = 86_400;
/** Six million ids, in 235 MB. */
const MOST_SLOTS = 2 ** 23;
/** A slot holds an id, its latest post with the suffix that it got, and the post that kept the id as written. */
const [ID_LOW, ID_HIGH, TEXT, AUTHOR_AND_FILE, SECOND, SUFFIX, KEEPER, WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];
/** The slot of a row with no id counts its twins instead. */
const TWINS = TEXT;
const CONTENT_ID_LENGTH = 14;
/** Of the rows that wait for one that they point to. */
const MOST_WAITING_CHARACTERS = 16_000_000;

type PostRow = Row & { kind: 'post' };

const sizeOf = ({ post }: PostRow): number => 500 + post.text.length + JSON.stringify(post.fields ?? 0).length;

/** FNV-1a, never 0. */
function hashOf(text: string, seed = 0x811c9dc5, factor = 0x01000193): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), factor);
  return (hash ^ (hash >>> 15)) >>> 0 || 1;
}

/** The same post gets the same suffix in any file and any run, so a repeat is still a repeat. */
const suffixOf = ({ text, author = '', createdAtMs }: Post): number => hashOf(text, hashOf(`${author} ${createdAtMs}`));

const withSuffix = (id: string, suffix: number): string =>
  suffix ? `${id.slice(0, 1000)}~${suffix.toString(36)}` : id;

/**
 * Keeps different posts from sharing an id, as they do where the column numbers rows, or names their author or thread.
 * An edit, a delete or a pointer goes to the latest post that had its id. A dated row with no id is known by its content.
 */
export class DistinctIds {
  private slots = new Uint32Array(1024 * WIDTH);
  private count = 0;
  /** By the row number that they point to, the longest awaited first. */
  private readonly waiting = new Map<string, PostRow[]>();
  /** By a waiting row's own id, the number that it waits for. Its edits wait behind it, as the last version stands. */
  private readonly awaitedBy = new Map<string, string>();
  private waitingCharacters = 0;

  /** With `mayWait`, a row that points to a later row's number comes after that row, whose hash it needs. */
  mend(rows: readonly Row[], fileNumber: number, mayWait: boolean): Row[] {
    const [file, ready]: [number, Row[]] = [fileNumber & 0xffff, []];
    for (const row of rows) {
      if (row.kind === 'delete') row.id = this.latestWith(row.id);
      if (row.kind !== 'post') {
        ready.push(row);
        continue;
      }
      const { post } = row;
      const { id } = post;
      if (id !== undefined) post.id = withSuffix(id, this.suffixFor(id, post, file, row.idSource));
      else if (post.createdAtMs !== undefined) post.id = this.idByContent(post, file);
      const freed = id !== undefined && this.waiting.size > 0 ? this.free(id) : undefined;
      this.place(row, ready, mayWait ? file : undefined);
      if (freed) for (const other of freed) this.place(other, ready, file);
    }
    return ready.concat(this.giveUp(MOST_WAITING_CHARACTERS));
  }

  /** Ends the longest waits, until the rest fit. At a file's end, that is all of them. */
  giveUp(mostCharacters = 0): Row[] {
    const ready: Row[] = [];
    for (const id of this.waiting.keys()) {
      if (this.waitingCharacters <= mostCharacters) break;
      for (const row of this.free(id)) this.place(row, ready);
    }
    return ready;
  }

  private free(id: string): PostRow[] {
    const rows = this.waiting.get(id) ?? [];
    this.waiting.delete(id);
    for (const row of rows) {
      this.waitingCharacters -= sizeOf(row);
      this.awaitedBy.delete(row.post.id ?? '');
    }
    return rows;
  }

  /** With `file`, it may wait for a row of that file. */
  private place(row: PostRow, ready: Row[], file?: number): void {
    const { post, idSource } = row;
    let awaited = this.awaitedBy.size > 0 ? this.awaitedBy.get(post.id ?? '') : undefined;
    if (awaited === undefined && (post.repost_of || post.reply_to || post.quote_of)) {
      const pointers = POINTER_FIELDS.flatMap((name) => post[name] ?? []);
      const isAhead = (id?: string): boolean => id !== undefined && COUNTER.test(id) && !this.isIn(id, file);
      awaited = idSource && file !== undefined ? pointers.find(({ id }) => isAhead(id))?.id : undefined;
      if (awaited === undefined) for (const pointer of pointers) pointer.id &&= this.latestWith(pointer.id);
    }
    if (awaited === undefined) ready.push(row);
    else this.hold(row, awaited);
  }

  private hold(row: PostRow, awaited: string): void {
    if (!this.waiting.get(awaited)?.push(row)) this.waiting.set(awaited, [row]);
    if (row.post.id) this.awaitedBy.set(row.post.id, awaited);
    this.waitingCharacters += sizeOf(row);
  }

  private isIn(id: string, file?: number): boolean {
    const at = this.slotOf(id);
    return this.slots[at + TEXT] !== 0 && (this.slots[at + AUTHOR_AND_FILE] & 0xffff) === file;
  }

  private latestWith(id: string): string {
    return withSuffix(id, this.slots[this.slotOf(id) + SUFFIX]);
  }

  /** The same in any file or run. Twins within one file are numbered, so the file with the most of them settles their count. */
  private idByContent({ text, author = '', createdAtMs }: Post, file: number): string | undefined {
    const content = hash('sha256', `${createdAtMs} ${author}\n${text}`, 'base64url').slice(0, CONTENT_ID_LENGTH);
    const at = this.slotOf(`~${content}`);
    const { slots } = this;
    const isNew = slots[at + TEXT] === 0;
    if (isNew && this.isFull) return undefined;
    const twins = isNew || slots[at + AUTHOR_AND_FILE] !== file ? 1 : slots[at + TWINS] + 1;
    slots[at + TWINS] = twins;
    slots[at + AUTHOR_AND_FILE] = file;
    if (isNew) this.noteNew();
    return twins > 1 ? `row~${content}~${twins}` : `row~${content}`;
  }

  private get isFull(): boolean {
    return this.count >= 0.75 * MOST_SLOTS;
  }

  private noteNew(): void {
    if (++this.count * WIDTH > 0.75 * this.slots.length) this.grow();
  }

  private suffixFor(id: string, post: Post, file: number, source: Row['idSource']): number {
    const at = this.slotOf(id);
    const { slots } = this;
    const isCounter = COUNTER.test(id);
    const isRowNumber = isCounter && source !== undefined;
    const text = hashOf(post.text);
    const author = post.author ? hashOf(post.author) >>> 16 : 0;
    const second = ((post.createdAtMs ?? 0) / 1000) >>> 0;
    const keeper = (isCounter ? text ^ author : text) >>> 0;

    const isVersionOfLatest = (): boolean => {
      const latestAuthor = slots[at + AUTHOR_AND_FILE] >>> 16;
      const isOtherAuthor = author > 0 && latestAuthor > 0 && author !== latestAuthor;
      const isOtherFile = isCounter && file !== (slots[at + AUTHOR_AND_FILE] & 0xffff);
      const isApart = second > 0 && slots[at + SECOND] > 0 && Math.abs(second - slots[at + SECOND]) > MOST_EDIT_SECONDS;
      if (post.editedAtMs !== undefined) return !(isOtherFile && (isOtherAuthor || isApart));
      if (isRowNumber && source === 'table') return false;
      if (text === slots[at + TEXT]) return !(isCounter && isOtherAuthor) && !(isRowNumber && isApart);
      if (isOtherAuthor || (!isCounter && slots[at + SUFFIX] > 0)) return false;
      // In a feed, new words under an old id are an edit. In a table or another file, only at the very same time.
      return source === 'table' || isOtherFile ? second === slots[at + SECOND] && second % DAY_SECONDS > 0 : !isApart;
    };

    const isNew = slots[at + TEXT] === 0;
    const keepsId = !isRowNumber && (isNew || slots[at + KEEPER] === keeper);
    const suffix = keepsId ? 0 : !isNew && isVersionOfLatest() ? slots[at + SUFFIX] : suffixOf(post);
    if (isNew && this.isFull) return suffix;
    slots[at + TEXT] = text;
    slots[at + AUTHOR_AND_FILE] = (author << 16) | file;
    slots[at + SECOND] = second;
    slots[at + SUFFIX] = suffix;
    if (keepsId) slots[at + KEEPER] = keeper;
    if (isNew) this.noteNew();
    return suffix;
  }

  private slotOf(id: string): number {
    return this.claim(hashOf(id), hashOf(id, 1, 0x5bd1e995));
  }

  /** The slot of this id. It stays free until it is given a text. */
  private claim(low: number, high: number): number {
    const { slots } = this;
    let at = (high & (slots.length / WIDTH - 1)) * WIDTH;
    while (slots[at + TEXT] !== 0 && (slots[at + ID_LOW] !== low || slots[at + ID_HIGH] !== high))
      at = (at + WIDTH) % slots.length;
    slots[at + ID_LOW] = low;
    slots[at + ID_HIGH] = high;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(old.length * 2);
    for (let from = 0; from < old.length; from += WIDTH) {
      if (old[from + TEXT] === 0) continue;
      const to = this.claim(old[from + ID_LOW], old[from + ID_HIGH]);
      for (let field = TEXT; field < WIDTH; field++) this.slots[to + field] = old[from + field];
    }
  }
}
