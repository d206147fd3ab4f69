import { countOf } from './count-of.js';
import { listOpeningIn, opensFurtherList } from './pages.js';

const [LINE_FEED, SPACE, QUOTE, COMMA, SEMICOLON, OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [
  ...'\n ",;[\\]{}',
].map((character) => character.charCodeAt(0));

/** Enough to hold the key before a list. */
const KEY_LENGTH = 40;

export interface JsonItem {
  text: string;
  line: number;
}

/**
 * Finds where each item of a long JSON array begins and ends, and leaves the parsing to JSON.parse. That is several
 * times faster than a streaming parser, and one bad item costs only itself.
 */
export class JsonSplitter {
  private line: number;
  private unreadOpening: number;
  private listLine = 0;
  /** The current item is only the end of the object that held the list. */
  private isTail = false;
  /** The line on which the current item began, or 0 between items. */
  private itemLine = 0;
  private held = '';
  private depth = 0;
  private isInString = false;
  private isEscaped = false;

  /**
   * An item over `maxRecordLength` is a page, whose list is split in its turn if it can be. `opening` is the text
   * before the list. With `isWrapped`, it opens an object whose other keys are passed over.
   */
  constructor(
    private readonly maxRecordLength: number,
    private readonly maxItemLength: number,
    opening = '',
    firstLine = 1,
    private isWrapped = false,
  ) {
    this.line = firstLine + countOf(opening, '\n');
    this.unreadOpening = opening.length;
  }

  split(chunk: string): JsonItem[] {
    const items: JsonItem[] = [];
    let at = this.unreadOpening;
    this.unreadOpening = 0;
    while (at < chunk.length) {
      if (this.itemLine === 0 && this.passes(chunk.charCodeAt(at))) {
        at++;
        continue;
      }
      this.itemLine ||= this.line;
      const end = this.itemEnd(chunk, at);
      const { length } = this.held;
      if (length <= this.maxItemLength) this.held += chunk.slice(at, end < 0 ? chunk.length : end);
      const opening = this.isTail || this.listLine > 0 ? undefined : this.pageOpening(length);
      if (opening !== undefined) return items.concat(this.splitPage(opening, end < 0 ? '' : chunk.slice(end)));
      if (end < 0) break;
      if (!this.isTail) items.push({ text: this.held, line: this.itemLine });
      this.isTail = false;
      this.held = '';
      this.itemLine = 0;
      at = end;
    }
    return items;
  }

  /** What the text so far has left open. Its line is 0 if there is nothing. */
  unclosed(): JsonItem {
    return { text: this.held, line: this.itemLine || this.listLine };
  }

  /** Looks for a list in the current item when it has just grown past a limit. */
  private pageOpening(earlierLength: number): number | undefined {
    const { held, maxRecordLength, maxItemLength } = this;
    const limit = [maxItemLength, maxRecordLength].find((most) => earlierLength <= most && held.length > most);
    return limit === undefined ? undefined : listOpeningIn(held.slice(0, limit), limit < maxItemLength);
  }

  /** Goes back to where the current item's list opens. */
  private splitPage(opening: number, rest: string): JsonItem[] {
    const { held } = this;
    this.line = this.itemLine + countOf(held.slice(0, opening), '\n');
    this.held = '';
    this.itemLine = this.depth = 0;
    this.isInString = this.isEscaped = false;
    this.isWrapped = true;
    return this.split(held.slice(opening) + rest);
  }

  /** Whether this character, met between items, starts none. */
  private passes(code: number): boolean {
    if (code === LINE_FEED) this.line++;
    else if (code === OPEN_LIST && this.listLine === 0) this.listLine = this.line;
    else if (code === CLOSE_LIST) {
      this.listLine = 0;
      if (this.isWrapped) [this.isWrapped, this.isTail, this.depth, this.itemLine] = [false, true, 1, this.line];
    } else return code <= SPACE || code === COMMA || code === SEMICOLON;
    return true;
  }

  /** At a line feed: an item on a line of its own was cut short, as when a collector is stopped. */
  private isCutLine(): boolean {
    return this.isInString && this.line === this.itemLine;
  }

  private isAtFurtherList(chunk: string, start: number, at: number): boolean {
    return opensFurtherList(this.held.slice(-KEY_LENGTH) + chunk.slice(Math.max(start, at - KEY_LENGTH), at));
  }

  /** One past the item's last character, or -1 if it runs on into the next chunk. */
  private itemEnd(chunk: string, start: number): number {
    for (let at = start; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (this.isInString && code !== LINE_FEED) {
        if (this.isEscaped) this.isEscaped = false;
        else if (code === BACKSLASH) this.isEscaped = true;
        else if (code === QUOTE) this.isInString = false;
      } else if (this.depth === 0 ? code === COMMA || code === CLOSE_LIST || code === LINE_FEED : this.isCutLine()) {
        [this.depth, this.isInString, this.isEscaped] = [0, false, false];
        return at;
      } else if (code === LINE_FEED) {
        // No JSON string holds a line break, so a stray quote does not swallow the items after it.
        this.isInString = this.isEscaped = false;
        this.line++;
      } else if (code === QUOTE) this.isInString = true;
      else if (code === OPEN_LIST && this.isTail && this.depth === 1 && this.isAtFurtherList(chunk, start, at)) {
        [this.depth, this.isWrapped] = [0, true];
        return at;
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) this.depth++;
      else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && this.depth > 0 && --this.depth === 0) return at + 1;
    }
    return -1;
  }
}
