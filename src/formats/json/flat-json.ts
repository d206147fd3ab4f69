import { isObject, type Json } from '../json.js';

const STRING = String.raw`(?:"([^"\\\0-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\0-\x1f]*)*)"|null)`;
const LITERAL = String.raw`(-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false|null)`;
const PLAIN_KEY = /^[a-z]\w{0,63}$/i;
const MOST_KEYS = 32;
/** A pattern's stack grows with a string's escapes. */
const MOST_CHARACTERS = 4000;
/** Making a pattern costs as much as parsing hundreds of records. */
const LEAST_MISSES = 200;
const MOST_MISSES = 100_000;

/**
 * `JSON.parse` for a feed, whose records nearly always have the same keys, order and types. A pattern made from a flat
 * one reads the like in a third of the time. All else is left to `JSON.parse`, which alone decides what is invalid.
 */
export class FlatJsonParser {
  private pattern = /(?!)/;
  private keys: string[] = [];
  private isText: boolean[] = [];
  private blank: Json;
  private misses = 0;
  private patience = LEAST_MISSES;

  parse(text: string): Json {
    const match = text.length <= MOST_CHARACTERS && this.pattern.exec(text);
    if (!match) return this.parseOther(text);
    const { keys, isText } = this;
    const hasEscape = text.includes('\\');
    const json = { ...this.blank };
    for (let index = 0; index < keys.length; index++) {
      const found = match[index + 1];
      if (!isText[index]) json[keys[index]] = JSON.parse(found);
      else json[keys[index]] = hasEscape && found?.includes('\\') ? JSON.parse(`"${found}"`) : (found ?? null);
    }
    this.misses = 0;
    return json;
  }

  private parseOther(text: string): Json {
    const json = JSON.parse(text);
    if (++this.misses < this.patience) return json;
    this.misses = 0;
    this.patience = Math.min(MOST_MISSES, 2 * this.patience);
    const keys = isObject(json) ? Object.keys(json) : [];
    const isFlat = keys.every((key) => PLAIN_KEY.test(key) && (typeof json[key] !== 'object' || json[key] === null));
    if (!isFlat || keys.length === 0 || keys.length > MOST_KEYS) return json;
    this.keys = keys;
    this.isText = keys.map((key) => typeof (json[key] ?? '') === 'string');
    this.blank = json;
    const members = keys.map((key, index) => `"${key}": ?${this.isText[index] ? STRING : LITERAL}`);
    this.pattern = new RegExp(`^\\{${members.join(', ?')}\\}\\r?\\n?$`);
    return { ...json };
  }
}
