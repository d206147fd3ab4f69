import { expect, it } from 'vitest';
import { COVERED } from '../../src/archive/history.js';
import { isoMinute } from '../../src/panes/iso-minute.js';
import { post } from '../archive/support.js';
import { alert, NOON, serve } from './support.js';

it("gives the newest post's minute, though a silent feed's history goes on", async () => {
  const { keep, writer, json } = await serve();
  await keep([post(0, 'neutral', 'acme'), post(3, 'neutral', 'acme')]);
  writer.setState(COVERED, JSON.stringify([{ from: NOON, to: NOON + 60 }]));
  await keep([]);
  expect(await json('/api/status')).toMatchObject({ newest_at: isoMinute(NOON + 3), end: isoMinute(NOON + 60) });
});

it("gives a past period no badge for today's alert", async () => {
  const { keep, alerted, json } = await serve();
  await keep([post(-90, 'neutral', 'acme'), post(3, 'negative', 'acme')]);
  alerted(alert('acme'));
  const badges = async (period: string) => (await json(`/api/topics?${period}`)).topics[0].alerts;
  expect(await badges(`to=${isoMinute(NOON - 60)}`)).toEqual([]);
  expect(await badges('window=1h')).toEqual(['drop']);
});
