import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { resolvedRecord, withoutDeleted } from '../../src/alerts/alert-record.js';
import { ALERT_PREFIX } from '../../src/archive/alerts.js';
import { sendByKey } from '../../src/archive/deployment.js';
import { FileAlerts } from '../../src/archive/file-alerts.js';
import { asItStands } from '../../src/cli/running/alert-origin.js';
import { openDeployment } from '../../src/log/deployment.js';
import { MemoryLog } from '../../src/log/memory/memory-log.js';
import { isoMinute } from '../../src/panes/iso-minute.js';
import { parseDestinations } from '../../src/runtime/webhooks/destination.js';
import { Webhooks } from '../../src/runtime/webhooks/webhooks.js';
import { newArchive, post } from '../archive/support.js';
import { silent } from '../workspace/support.js';
import { alert, NOON, serve } from './support.js';

const who = { author: 'celebrity', url: 'https://x.example/celebrity/1' };
const audience = {
  ...alert('acme'),
  kind: 'audience' as const,
  message: 'acme: a negative post by celebrity has a large audience: 900,000 followers.',
  post: { id: 'big', followers: 900_000, ...who },
};

it("gives an audience alert's author and link only while the post stands", async () => {
  const { keep, writer, alerted, json, ask } = await serve();
  writer.putAlert(audience);
  alerted(audience);
  await keep([post(0, 'negative', 'acme', { id: 'big', ...who }), post(1, 'neutral', 'acme')]);
  expect((await json('/api/alerts')).alerts).toEqual([audience]);
  await keep([{ deleted: 'big' }]);
  expect((await json('/api/alerts')).alerts).toMatchObject([
    { message: 'acme: a negative post has a large audience: 900,000 followers.', post: { id: 'big' } },
  ]);
  for (const path of ['alerts', 'report']) expect((await ask(`/api/${path}`)).text).not.toContain('celebrity');
  expect([...writer.state.values()].join()).not.toContain('celebrity');
});

it('gives the ids that name an account only while their posts stand, also once it has resolved', async () => {
  const { keep, writer, json, ask } = await serve();
  const [gone, stays] = ['celebrity', 'other'].map((name) => `at://did:plc:${name}/app.bsky.feed.post/1`);
  const firing = { ...audience, post: { id: gone }, example_ids: [gone, stays, 'plain'] };
  for (const one of [firing, withoutDeleted(resolvedRecord(firing, Date.now(), 'over'))]) writer.putAlert(one);
  await keep([gone, stays].map((id) => post(0, 'negative', 'acme', { id })));
  expect((await json('/api/alerts')).alerts).toMatchObject([{ post: { id: gone }, example_ids: firing.example_ids }]);
  await keep([{ deleted: gone }]);
  expect((await json('/api/alerts')).alerts).toMatchObject([{ status: 'resolved', example_ids: [stays, 'plain'] }]);
  for (const path of ['alerts', 'report']) expect((await ask(`/api/${path}`)).text).not.toContain('did:plc:celebrity');
});

it("takes a deleted post's author and link from a webhook that is still to be sent", async () => {
  const { archive, keep } = await newArchive();
  await keep([post(0, 'negative', 'acme', { id: 'big', ...who })]);
  const bodies: string[] = [];
  const receiver = createServer(async (request, response) => {
    const isFirst = bodies.push(await text(request)) === 1;
    await keep([{ deleted: 'big' }]);
    response.writeHead(isFirst ? 503 : 200).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void receiver.close());
  await once(receiver, 'listening');
  const deployment = await openDeployment({ log: new MemoryLog(), logger: silent }, 'test', 1);
  await sendByKey(deployment.log, deployment.names.alerts, [{ key: 'a', value: JSON.stringify(audience) }]);
  const delivery = new Webhooks(deployment, {
    destinations: parseDestinations(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}`),
    dashboardUrl: undefined,
    mostWaiting: 200,
    asItStands: (one) => asItStands(archive, one),
  });
  onTestFinished(() => delivery.leave());
  await expect.poll(() => bodies.map((body) => body.includes('celebrity'))).toEqual([true, false]);
});

it('mends the alerts that version 0.2.0 stored: with their authors, and firing for ever', async () => {
  const old = await newArchive();
  const resolved = { ...audience, id: 'over', status: 'resolved', message: 'over', firing_message: audience.message };
  for (const one of [audience, resolved]) old.writer.setState(ALERT_PREFIX + one.id, JSON.stringify(one));
  await old.keep([post(0, 'neutral', 'acme'), post(9, 'neutral', 'acme')]);
  expect(JSON.stringify(await old.json('/api/alerts'))).not.toContain('celebrity');
  await old.close();

  const { folder, writer, keep, json, close } = await newArchive({ folder: old.folder });
  new FileAlerts(writer);
  await keep([post(25 * 60, 'neutral', 'acme')]);
  expect((await json('/api/alerts?id=acme')).alerts).toMatchObject([
    { status: 'resolved', resolved_at: isoMinute(NOON + 10) },
  ]);
  await close();
  for (const name of readdirSync(folder)) expect(readFileSync(join(folder, name), 'latin1')).not.toContain('celebrity');
});
