import { strToU8, zipSync } from 'fflate';

const TYPES = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const escaped = (text: string): string =>
  text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/\p{Cc}/gu, ' ');

/** An xlsx file of one sheet, with its texts in a shared list, as Excel saves them. */
export function workbook(records: object[]): Uint8Array {
  const numbers = new Map<string, number>();
  const cell = (value: unknown, place: string): string => {
    if (typeof value !== 'string') return `<c r="${place}"><v>${value}</v></c>`;
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return `<c r="${place}" t="s"><v>${numbers.get(value)}</v></c>`;
  };
  const rows = [Object.keys(records[0]), ...records.map(Object.values)].map((values, row) => {
    const cells = values.map((value, column) => cell(value, String.fromCharCode(65 + column) + (row + 1)));
    return `<row r="${row + 1}">${cells.join('')}</row>`;
  });
  const parts = {
    'xl/workbook.xml': '<workbook><sheets><sheet name="Posts" r:id="posts"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="posts" Type="${TYPES}/worksheet" Target="posts.xml"/></Relationships>`,
    'xl/posts.xml': `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst>${[...numbers.keys()].map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 });
}
