import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FileLog } from '../../src/log/file-log.js';
import { put } from '../../src/workspace/change.js';
import { MODEL, MODEL_ID } from '../../src/workspace/model.js';
import { WORKSPACE_FILE } from '../../src/workspace/open-workspace.js';
import { patching } from '../../src/workspace/page-edits.js';
import { TOPIC } from '../../src/workspace/setup.js';
import type { Workspace } from '../../src/workspace/workspace.js';
import { eventually, scratchFolder } from '../support/cli.js';
import { fileOf, openWorkspace, provide } from './support.js';

const add = (workspace: Workspace, id: string, name = id) =>
  workspace.change('ann', () => [put(TOPIC, id, { name, query: 'word' })]);

async function stored(...ids: string[]) {
  const folder = scratchFolder();
  const workspace = await openWorkspace(folder);
  for (const id of ids) await add(workspace, id);
  await workspace.close();
  const path = join(folder, WORKSPACE_FILE);
  return { folder, path, bytes: readFileSync(path) };
}

describe('two that share a folder', () => {
  const pair = (folder = scratchFolder()) => Promise.all([openWorkspace(folder), openWorkspace(folder)]);

  it('lose none of the changes that they make at once, and agree on their order', async () => {
    const [one, other] = await pair();
    await Promise.all(Array.from({ length: 20 }, (_, at) => add(at % 2 ? one : other, `t${at}`)));
    await eventually(() => expect([one.revision, other.revision]).toEqual([20, 20]));
    expect(one.topics?.ids).toHaveLength(20);
    expect(one.everything()).toEqual(other.everything());
  });

  it('tell the loser of a race', async () => {
    const both = await pair();
    const reasons = async (changes: Promise<unknown>[]) =>
      (await Promise.allSettled(changes)).flatMap((result) =>
        result.status === 'rejected' ? result.reason.message : [],
      );
    await add(both[0], 'a');
    const edits = both.map((each, at) => each.change('ann', () => patching(each, TOPIC, 'a', { query: `q${at}` }, 1)));
    expect(await reasons(edits)).toEqual([expect.stringContaining('ann changed it')]);
    expect(await reasons(both.map((each, at) => add(each, `id${at}`, 'Twin')))).toEqual([
      expect.stringContaining('defined twice'),
    ]);
  });
});

it('compiles its topics again only when they may have changed', async () => {
  const workspace = await openWorkspace();
  await add(workspace, 'a');
  const { topics } = workspace;
  await workspace.change('ann', () => [put(MODEL, MODEL_ID, { name: 'deep', digest: '1' })]);
  expect(workspace.topics).toBe(topics);
});

it('takes a change of many records whole, or after a kill, not at all', async () => {
  const { folder, path, bytes } = await stored('a');
  const queries = Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`🙂 ${at}`, `brand${at}`]));
  await provide(await openWorkspace(folder), fileOf(queries));
  const whole = readFileSync(path);
  expect((await openWorkspace(folder)).topics?.names.slice(0, -1)).toEqual(Object.keys(queries));
  for (const end of [bytes.length + 9, whole.lastIndexOf(0x1e), whole.length - 1]) {
    const copy = scratchFolder();
    writeFileSync(join(copy, WORKSPACE_FILE), whole.subarray(0, end));
    await add(await openWorkspace(copy), 'b');
    expect((await openWorkspace(copy)).topics?.ids).toEqual(['a', 'b']);
  }
});

describe('a log that cannot be trusted', () => {
  const append = async (path: string, value: string) =>
    (await new FileLog().openWriter()).write([{ topic: path, partition: 0, records: [{ key: null, value }] }]);

  it.each<[string, (path: string, bytes: Buffer) => unknown, string]>([
    ['a changed letter', (path, bytes) => writeFileSync(path, String(bytes).replace('word', 'ward')), 'is damaged'],
    [
      'a lost record',
      (path, bytes) => writeFileSync(path, Buffer.concat([bytes, bytes]).subarray(bytes.indexOf('\n') + 1)),
      'revision 1 is',
    ],
    [
      'a lost last record',
      (path, bytes) => writeFileSync(path, bytes.subarray(0, bytes.indexOf('\n') + 1)),
      'cut short',
    ],
    ['a lost last byte', (path, bytes) => writeFileSync(path, bytes.subarray(0, -1)), 'cut short'],
    ['nothing left', (path) => writeFileSync(path, ''), 'cut short'],
    ['other text', (path) => appendFileSync(path, 'hello'), 'is damaged'],
    ["a stranger's record", (path) => append(path, '{"v":1,"edits":3}'), 'did not write'],
    ['a newer format', (path) => append(path, '{"v":2}'), 'holds format 2, and this moodwire reads 1'],
  ])('is refused and left as it is: %s', async (_, harm, cause) => {
    const { folder, path, bytes } = await stored('a', 'b');
    await harm(path, bytes);
    const harmed = readFileSync(path);
    await expect(openWorkspace(folder)).rejects.toThrow(cause);
    expect(readFileSync(path)).toEqual(harmed);
  });

  it('begins again once it is put aside, and goes on from an older copy once told to', async () => {
    const { folder, path, bytes } = await stored('a', 'b');
    rmSync(path);
    await add(await openWorkspace(folder), 'c');
    expect((await openWorkspace(folder)).topics?.ids).toEqual(['c']);
    const older = await stored('a', 'b', 'c');
    writeFileSync(older.path, bytes);
    await expect(openWorkspace(older.folder)).rejects.toThrow(`delete ${older.path}.length`);
    rmSync(`${older.path}.length`);
    expect((await openWorkspace(older.folder)).topics?.ids).toEqual(['a', 'b']);
  });

  it('stops one that is following it, which then writes nothing', async () => {
    const { folder, path } = await stored('a');
    const workspace = await openWorkspace(folder);
    await append(path, '{"v":2}');
    const harmed = readFileSync(path);
    await expect(add(workspace, 'b')).rejects.toThrow('upgrade it');
    await expect(workspace.fault).rejects.toThrow('upgrade it');
    expect(readFileSync(path)).toEqual(harmed);
  });
});
