import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { folder, posts, read, rowsAt } from './rig.js';

const ID = '1050118621198921729';
const AT_MS = Date.parse('2027-01-31T21:30Z');
const POSTS = [
  { id: ID, text: 'good', createdAtMs: AT_MS },
  { id: '2', text: 'bad' },
];

it.each([
  `{"id":{"0":${ID},"7":2},"text":{"0":"good","7":"bad"},"date":{"0":${AT_MS},"7":null}}`,
  `{"0":{"id":${ID},"text":"good","date":${AT_MS}},"1":{"id":2,"text":"bad","date":null}}`,
  `{"columns":["id","text","date"],"index":[0,1],"data":[[${ID},"good",${AT_MS}],[2,"bad",null]]}`,
  `{"schema":{"fields":[]},"data":[{"id":${ID},"text":"good","date":${AT_MS}},{"id":2,"text":"bad","date":null}]}`,
  `[{"id":${ID},"text":"good","date":${AT_MS}},{"id":2,"text":"bad","date":NaN,"likes":-Infinity,"note":"NaN"}]`,
  `{"id":[${ID},2],"text":["good","bad"],"date":[${AT_MS},null]}`,
])('reads the data frame %s', async (json) => expect(await posts('frame.json', json)).toEqual(POSTS));

it('refuses JSON that would grow with the square of its size', async () => {
  const sparse = Object.fromEntries(Array.from({ length: 100 }, (_, row) => [row, { text: 'good', [`key${row}`]: 1 }]));
  expect(await posts('sparse.json', JSON.stringify(sparse))).toEqual(['unknown_shape']);
  const data = Array(1500).fill({ id: '1', text: 'RT', referenced_tweets: [{ type: 'retweeted', id: '2' }] });
  const page = { data, includes: { tweets: [{ id: '2', text: 'a'.repeat(99_000) }] } };
  expect(await posts('page.json', JSON.stringify(page))).toEqual(['record_too_large']);
});

it('takes no float for an exact id', async () => {
  expect(await posts('frame.json', '{"id":{"0":1.0501186212e18},"text":{"0":"good"}}')).toEqual([{ text: 'good' }]);
  expect(await posts('frame.csv', 'id,text\n1050118621198921728.0,good')).toEqual([{ text: 'good' }]);
  expect(await posts('frame.csv', `id,text\n${ID}.0,good`)).toEqual([{ id: ID, text: 'good' }]);
});

it('takes the quotes off a column of JSON strings, and not off a quotation', async () => {
  const table = (...rows) =>
    ['text\tdate', ...rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join('\t'))].join(
      '\n',
    );
  const rows = [
    ['"a \\"good\\" caf\\u00e9"', '"2027-01-31T21:30Z"'],
    ['"bad"', '"2027-01-31T21:30Z"'],
  ];
  expect(await posts('json.tsv', table(...rows))).toEqual(
    ['a "good" café', 'bad'].map((text) => ({ text, createdAtMs: AT_MS })),
  );
  expect(await posts('said.tsv', table(['"good"', ''], ['bad', '']))).toEqual([{ text: '"good"' }, { text: 'bad' }]);
});

describe('xlsx', () => {
  const cell = (value, place) =>
    typeof value === 'string'
      ? `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${place}" s="${value.style ?? 0}"><v>${value.number ?? value}</v></c>`;
  const sheet = (rows) =>
    `<worksheet><sheetData>${rows.map((cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, 'ABCD'[column] + (row + 1))).join('')}</row>`).join('')}</sheetData></worksheet>`;
  function workbook(sheets, parts = {}) {
    const each = (write) => Object.keys(sheets).map(write).join('');
    const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
    const files = {
      'xl/workbook.xml': `<workbook><sheets>${each((name) => `<sheet name="${name}" r:id="${name}"/>`)}</sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="s" Type="${type}/styles" Target="styles.xml"/>${each((name) => `<Relationship Id="${name}" Type="${type}/worksheet" Target="${name}.xml"/>`)}</Relationships>`,
      'xl/styles.xml':
        '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="21"/></cellXfs></styleSheet>',
      ...Object.fromEntries(Object.entries(sheets).map(([name, rows]) => [`xl/${name}.xml`, sheet(rows)])),
      ...parts,
    };
    return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
  }
  const header = ['id', 'text', 'date', 'time'];
  const book = workbook({
    Cover: [['Report'], ['Made on Monday']],
    January: [
      ['Mentions'],
      [],
      header,
      [BigInt(ID), 'good', { number: 46418, style: 1 }, { number: 0.8958333333, style: 2 }],
    ],
    February: [header, [2, 'bad']],
    Best: [['post'], ['best']],
  });

  it('reads the sheets of posts, with whole ids and times, and names a sheet that it leaves', async () => {
    const layouts = [];
    expect(await posts('book.xlsx', book, { onLayout: (_, layout) => layouts.push(layout) })).toEqual(POSTS);
    expect(layouts[0]).toContain('not read: sheet "Best"');
  });

  it.each(['hidden', 'veryHidden'])('leaves a %s sheet, unless it is named', async (state) => {
    const sheets = `<sheet name="Old" state="${state}" r:id="Old"/><sheet name="New" r:id="New"/>`;
    const parts = { 'xl/workbook.xml': `<workbook><sheets>${sheets}</sheets></workbook>` };
    for (const name of ['text', 'post']) {
      const hiding = workbook({ Old: [[name], ['old'], ['older']], New: [['text'], ['new']] }, parts);
      const layouts = [];
      expect(await posts('hiding.xlsx', hiding, { onLayout: (_, said) => layouts.push(said) })).toEqual([
        { text: 'new' },
      ]);
      expect(layouts[0]).toContain('not read: sheet "Old"');
      expect(await posts('hiding.xlsx', hiding, { sheet: 'old' })).toHaveLength(2);
    }
  });

  it('lists the columns, and not the title above them, where none names the text', async () => {
    const rows = [['Report'], ['Wer', 'Beitrag'], ['ann', 'gut'], ['bob', 'mies']];
    await expect(read('titled.xlsx', workbook({ A: rows }))).rejects.toThrow('The columns are "Wer", "Beitrag"');
    await expect(read('titled.csv', rows.join('\n'))).rejects.toThrow('The columns are "Wer", "Beitrag"');
  });

  it.each([
    [
      'one long text in every row',
      {
        'xl/sharedStrings.xml': `<sst><si><t>${'a'.repeat(2e6)}</t></si></sst>`,
        'xl/A.xml': `<worksheet>${'<row><c t="s"><v>0</v></c></row>'.repeat(400)}</worksheet>`,
      },
      /too large to read: its cells/,
    ],
    [
      'millions of styles',
      { 'xl/styles.xml': `<styleSheet>${'<xf/>'.repeat(3.3e6)}</styleSheet>` },
      /too large to read: its list/,
    ],
    [
      'one part for many sheets',
      { 'xl/workbook.xml': '<workbook><sheets><sheet name="A" id="A"/><sheet name="B" id="A"/></sheets></workbook>' },
      /lacks the sheet B/,
    ],
  ])('refuses a small file with %s', (_, parts, cause) =>
    expect(read('packed.xlsx', workbook({ A: [['text'], ['good']] }, parts))).rejects.toThrow(cause),
  );

  it('reads the sheet that is named', async () => {
    expect(await posts('book.xlsx', book, { sheet: 'best' })).toEqual([{ text: 'best' }]);
    await expect(read('book.xlsx', book, { sheet: 'March' })).rejects.toThrow(/The sheets are "Cover", "January"/);
  });

  it('reads cells in each way that they are written, and passes over a chart and a stray note', async () => {
    const shared = (number, place = '') => `<x:c t="s"${place}><x:v>${number}</x:v></x:c>`;
    const rows = [
      shared(0) + shared(1),
      `${shared(2)}<x:c s="1"><x:v>44956.8958333333</x:v></x:c>`,
      `<x:c t="str"><x:f>A1</x:f><x:v>a &amp; b_x000A_c</x:v></x:c><x:c t="e"><x:v>#N/A</x:v></x:c>`,
      `<x:c t="s"><x:v/> </x:c>${shared(1, ' r="C4"')}`,
      ...Array(600).fill(shared(3)),
      shared(3) + shared(0, ' r="XFD605"'),
    ];
    const parts = {
      'xl/workbook.xml':
        '<workbook><workbookPr date1904="1"/><sheets><sheet name="Chart" r:id="Chart"/><sheet name="A" r:id="A"/></sheets></workbook>',
      'xl/styles.xml':
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy\\ h:mm"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
      'xl/sharedStrings.xml':
        '<sst><si><t>text</t></si><si><t>date</t></si><si><r><t xml:space="preserve">so </t></r><r><t>good</t></r><rPh><t>no</t></rPh></si><si><t><![CDATA[<b>&</b>]]></t></si></sst>',
      'xl/Chart.xml': '<chartsheet/>',
      'xl/A.xml': `<x:worksheet><x:sheetData>${rows.map((cells) => `<x:row>${cells}</x:row>`).join('')}</x:sheetData></x:worksheet>`,
    };
    expect(await posts('ways.xlsx', workbook({ Chart: [], A: [] }, parts))).toEqual([
      { text: 'so good', createdAtMs: AT_MS },
      { text: 'a & b\nc' },
      'no_text',
      ...Array(601).fill({ text: '<b>&</b>' }),
    ]);
  });

  const withTexts = (texts) => ({
    'xl/A.xml': `<worksheet>${[0, 1, 2].map((text) => `<row><c t = "s"><v>${text}</v></c></row>`).join('')}</worksheet>`,
    'xl/sharedStrings.xml': `<sst><si><t>text</t></si>${texts}`,
  });

  it('passes over comments, and joins CDATA to the text around it', async () => {
    const texts =
      '<!-- <si><t>no</t></si> --><si><t>not <![CDATA[<good>]]> &amp; so</t></si><si><t><![CDATA[a ]]]]><![CDATA[> &lt;]]></t></si></sst>';
    expect(await posts('odd.xlsx', workbook({ A: [] }, withTexts(texts)))).toEqual([
      { text: 'not <good> & so' },
      { text: 'a ]]> &lt;' },
    ]);
  });

  it.each([
    ['the sheet A is cut short', { 'xl/A.xml': sheet([['text'], ['good'], ['bad']]).slice(0, -60) }],
    ['its list of texts is cut short', withTexts('<si><t>good</t></si><si><t>not ba')],
    ['a cell names a text that it lacks', withTexts('<si><t>good</t></si></sst>')],
  ])('refuses a workbook where %s', async (fault, parts) => {
    await expect(read('damaged.xlsx', workbook({ A: [] }, parts))).rejects.toThrow(
      `damaged.xlsx is a damaged spreadsheet or zip archive: ${fault}`,
    );
  });

  it('refuses a workbook with a changed byte', async () => {
    const stored = Buffer.from(zipSync(unzipSync(book), { level: 0 }));
    expect(await posts('stored.xlsx', stored)).toEqual(POSTS);
    stored.write('f', stored.indexOf('good'));
    await expect(read('changed.xlsx', stored)).rejects.toThrow('xl/January.xml is not as it was written');
  });

  it('refuses another zip archive, and a workbook that unzips to too much', async () => {
    await expect(read('a.zip', zipSync({ 'a.csv': strToU8('text') }))).rejects.toThrow(/unzip it/);
    // Bytes that do not shrink, so that the size which the archive claims for them is a possible one.
    const large = Buffer.from(zipSync({ 'xl/workbook.xml': randomBytes(1e6) }));
    large.writeUInt32LE(9e8, large.lastIndexOf('PK\x01\x02') + 24);
    await expect(read('large.xlsx', large)).rejects.toThrow(/unzipped, is over \d+ MB/);
  });
});

describe('Parquet', () => {
  async function parquet(name, query) {
    const instance = await DuckDBInstance.create();
    await (await instance.connect()).run(`COPY (${query}) TO '${join(folder, name)}' (FORMAT parquet)`);
    instance.closeSync();
    return (await rowsAt(join(folder, name))).map((row) => row.post);
  }

  it.each(['TIMESTAMPTZ', 'TIMESTAMP_NS'])('reads whole ids and %s, under any file name', async (type) => {
    const rows = `(${ID}, 'good', '2027-01-31 21:30:00+00'::${type}, 'nan'::DOUBLE), (2, 'bad', NULL, NULL)`;
    expect(await parquet('a[1]*.parquet', `FROM (VALUES ${rows}) t(id, text, date, likes)`)).toEqual(POSTS);
  });

  it('takes bytes for text where they are text, and passes over any others', async () => {
    const flat = String.raw`SELECT encode('très bon') AS text, '\xFF\xD8'::BLOB AS photo`;
    expect(await parquet('flat.parquet', flat)).toEqual([{ text: 'très bon' }]);
    const user = String.raw`{screen_name: encode('ann'), photos: ['\xFF'::BLOB], tags: MAP {'a': [1]}} AS "user"`;
    expect(await parquet('deep.parquet', `${flat}, ${user}`)).toMatchObject([{ text: 'très bon', author: 'ann' }]);
  });

  it.each([
    [`${ID}::DOUBLE`, undefined],
    ['20000001::FLOAT', undefined],
    ['20000001::DOUBLE', '20000001'],
    ['17::FLOAT', '17'],
  ])('takes the id %s for exact only if it can be', async (id, taken) =>
    expect(await parquet('float.parquet', `SELECT ${id} AS id, 'good' AS text, ${AT_MS}e6 AS date`)).toEqual([
      { id: taken, text: 'good', createdAtMs: AT_MS },
    ]),
  );

  it('takes the quotes off a JSON string', async () =>
    expect(await parquet('json.parquet', `SELECT to_json('a "good" day') AS text, '${ID}'::JSON AS id`)).toEqual([
      { id: ID, text: 'a "good" day' },
    ]));

  it.each(['big AS text', `'good' AS text, {notes: [big]} AS more`])(
    'refuses %s that unpacks past the limit',
    async (columns) => {
      const query = `SELECT ${columns} FROM range(2048), (SELECT repeat('a', 130000) AS big)`;
      await expect(parquet('packed.parquet', query)).rejects.toThrow(/unpacks to over \d+ MB in 2048 rows/);
    },
  );

  it('reads nested statuses, over several chunks', async () => {
    const status = `i::VARCHAR id_str, 'cut…' AS text, {screen_name: 'ann'} AS user, if(i = 4999, {text: 'whole'}, NULL) retweeted_status`;
    const read = await parquet('nested.parquet', `SELECT ${status} FROM range(5000) t(i)`);
    expect([read.length, read[0].repost]).toEqual([5000, undefined]);
    expect(read[4999]).toEqual({ id: '4999', text: 'whole', author: 'ann', repost: true });
  });
});
