import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { unzipSync } from 'fflate';
import { InputError, messageOf } from '../../errors.js';
import { packedTableBytes, tooLargeToHold, wholeFileBytes } from '../files/whole-file.js';
import { sharedTexts, sheetRows, TooLargeError } from './sheet-cells.js';
import type { CellRow } from './table-layout.js';

export interface Sheet {
  title: string;
  isHidden: boolean;
  rows(): Iterable<CellRow>;
}

const XML_PART = /\.(?:xml|rels)$/;
/** The numbers that the standard gives to formats of dates and times. */
const DATE_FORMAT_ID = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01])$/;

/** How a sheet or the list of texts ends. */
const PART_END = /<\/(?:\w+:)?(?:sst|\w+sheet)\s*>|<(?:\w+:)?(?:sst|\w+sheet)\b[^<>]*\/>/;
const PART_END_BYTES = 4096;
/** Of an entry in a zip archive's directory, with the places of its fields. */
const ENTRY = { signature: 0x02014b50, checksumAt: 16, nameBytesAt: 28, nameAt: 46 };

/** A list of sheets or styles is parsed into objects, at many times its size. */
const mostListBytes = (): number => wholeFileBytes() / 4;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The attributes of each element in the list that a small part has under `name`. */
function listIn(part: Buffer | undefined, name: string): Record<string, string>[] {
  const within = ({ children }: XmlElement): XmlElement[] => children.filter((child) => child instanceof XmlElement);
  if (part && part.length > mostListBytes())
    throw new TooLargeError(`its list of ${name} is over ${mostListBytes() / 1e6} MB`);
  const root = part && parseXml(part.toString()).root;
  const list = root && [root, ...within(root)].find((element) => localName(element.name) === name);
  return (list ? within(list) : []).map(({ attributes }) =>
    Object.fromEntries(Object.entries(attributes).map(([key, value]) => [localName(key), value])),
  );
}

function dateStyles(styles: Buffer | undefined): boolean[] {
  const codes = new Map(listIn(styles, 'numFmts').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return listIn(styles, 'cellXfs').map(({ numFmtId }) => {
    const bare = codes.get(numFmtId)?.replace(/"[^"]*"|\\.|\[[^[\]]*\]/g, ' ');
    return bare === undefined ? DATE_FORMAT_ID.test(numFmtId) : /\b[dhmsy]+\b/i.test(bare) && !/[#?]/.test(bare);
  });
}

const damaged = (name: string, error: unknown): InputError =>
  new InputError(
    error instanceof TooLargeError
      ? `${name} is too large to read: ${error.message}; save it as CSV`
      : `${name} is a damaged spreadsheet or zip archive: ${messageOf(error)}`,
  );

/** fflate neither checks it nor tells it, and one wrong bit can unzip to other texts in sound XML. */
function storedChecksum(zip: Buffer, path: string): number | undefined {
  for (let at = zip.lastIndexOf(path); at >= ENTRY.nameAt; at = zip.lastIndexOf(path, at - 1)) {
    const entry = zip.subarray(at - ENTRY.nameAt, at);
    if (entry.readUInt32LE() === ENTRY.signature && entry.readUInt16LE(ENTRY.nameBytesAt) === Buffer.byteLength(path))
      return entry.readUInt32LE(ENTRY.checksumAt);
  }
  return undefined;
}

/** Cells are picked out by a pattern, which would not miss the rest of a part. */
function whole(xml: Buffer, what: string): Buffer {
  if (PART_END.test(xml.subarray(-PART_END_BYTES).toString())) return xml;
  throw new Error(`${what} is cut short`);
}

function sheetsIn(zip: Buffer, name: string): Sheet[] {
  const sizes = new Map<string, number>();
  unzipSync(zip, { filter: (entry) => !sizes.set(entry.name, entry.originalSize) });
  if (!sizes.has('xl/workbook.xml'))
    throw new InputError(
      `${name} is a zip archive, or a spreadsheet other than xlsx; unzip it, or save it as xlsx or CSV`,
    );
  const xmlBytes = [...sizes].reduce((sum, [path, size]) => sum + (XML_PART.test(path) ? size : 0), 0);
  if (xmlBytes > packedTableBytes()) throw new InputError(tooLargeToHold(`${name}, unzipped,`, packedTableBytes()));
  const parts = unzipSync(zip, { filter: (entry) => XML_PART.test(entry.name) });
  const part = (target: string): Buffer | undefined => {
    const path = posix.resolve('/xl', target).slice(1);
    const bytes = parts[path];
    // Each part serves once, or a small file could have thousands of large sheets.
    delete parts[path];
    if (bytes && crc32(bytes) !== storedChecksum(zip, path)) throw new Error(`${path} is not as it was written`);
    return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  };
  const links = listIn(part('_rels/workbook.xml.rels'), 'Relationships');
  const linked = (kind: string): Buffer | undefined =>
    part(links.find(({ Type }) => Type.endsWith(`/${kind}`))?.Target ?? `${kind}.xml`);
  const book = part('workbook.xml');
  const texts = linked('sharedStrings');
  const shared = {
    texts: texts ? sharedTexts(whole(texts, 'its list of texts')) : [],
    isDateStyle: dateStyles(linked('styles')),
    epochMs: /date1904=["'](?:1|true)/.test(String(book)) ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
  const targets = new Map(links.map(({ Id, Target = '' }) => [Id, Target]));
  return listIn(book, 'sheets').map(({ name: title, id, state = 'visible' }) => {
    const xml = part(targets.get(id) ?? '');
    if (!xml) throw new Error(`it lacks the sheet ${title}`);
    whole(xml, `the sheet ${title}`);
    return {
      title,
      isHidden: state !== 'visible',
      *rows(): Generator<CellRow> {
        try {
          yield* sheetRows(xml, shared);
        } catch (error) {
          throw damaged(name, error);
        }
      },
    };
  });
}

/** The sheets of an xlsx file, which is a zip archive of XML. */
export async function openWorkbook(bytes: AsyncIterable<Buffer>, name: string): Promise<Sheet[]> {
  const chunks: Buffer[] = [];
  let count = 0;
  for await (const chunk of bytes) {
    count += chunk.length;
    if (count > packedTableBytes()) throw new InputError(tooLargeToHold(name, packedTableBytes()));
    chunks.push(chunk);
  }
  try {
    return sheetsIn(Buffer.concat(chunks.splice(0)), name);
  } catch (error) {
    throw error instanceof InputError ? error : damaged(name, error);
  }
}
