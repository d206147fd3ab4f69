import { pino } from 'pino';
import { describe, expect, it } from 'vitest';
import { sendDueDigest } from '../../src/cli/running/send-digests.js';
import { parseDestinations } from '../../src/runtime/webhooks/destination.js';
import { latestDigestEndMs } from '../../src/server/digest.js';
import { NOON, newArchive, post } from '../archive/support.js';
import { Moodwire, moodwire, scratchFile } from '../support/cli.js';
import { listen } from '../support/receiver.js';

const KEY = 'k'.repeat(32);

describe('notify test', () => {
  it('tries every webhook of a file, and says which failed without its URL', async () => {
    const { origin, bodiesAt } = await listen((response) =>
      response.writeHead(response.req.url === '/SECRET' ? 404 : 202).end(),
    );
    const file = scratchFile(
      'hooks.txt',
      `old=${origin}/SECRET\n${origin}/chat\noncall=${origin}/v2/enqueue?routing_key=${KEY}\n`,
    );
    const { status, stdout, stderr } = await new Moodwire(['notify', 'test', '--webhook-file', file]).exited;
    expect(status).toBe(1);
    expect(stdout).toMatch(/^old \(slack\): .*HTTP 404\ndefault \(slack\): sent\noncall \(pagerduty\): sent\n$/);
    expect(stdout + stderr).not.toContain('SECRET');
    expect(bodiesAt('/chat')[0].text).toContain('This is a test');
    expect(bodiesAt('/v2').map(({ event_action }) => event_action)).toEqual(['trigger', 'resolve']);
    expect(await moodwire(['notify', 'test', 'oncall', '--webhook-file', file])).toBe('oncall (pagerduty): sent\n');
  });

  it('is backed by check, which refuses a name that no webhook has', async () => {
    const topics = scratchFile('topics.yaml', 'topics:\n  - name: acme\n    notify: pres\n');
    const env = { MOODWIRE_WEBHOOK: `press=${(await listen()).origin}` };
    const { status, stderr } = await new Moodwire(['check', '--topics', topics], { env }).exited;
    expect([status, stderr]).toEqual([2, 'moodwire: MOODWIRE_WEBHOOK has no webhook named "pres"\n']);
  });
});

describe('a digest', () => {
  it('ends each day, or each Monday, at its time', () => {
    const endOf = (kind, now: string) =>
      new Date(latestDigestEndMs(kind, 8 * 3_600_000, Date.parse(now))).toISOString();
    expect(endOf('daily', '2027-01-02T07:59Z')).toBe('2027-01-01T08:00:00.000Z');
    expect(endOf('daily', '2027-01-02T08:00Z')).toBe('2027-01-02T08:00:00.000Z');
    expect(endOf('weekly', '2027-01-02T09:00Z')).toBe('2026-12-28T08:00:00.000Z');
  });

  it('is sent once for each period that ends, with its exact figures', async () => {
    const { writer, keep } = await newArchive();
    const hours = Array.from({ length: 49 }, (_, hour) => hour * 60 - 1440);
    await keep([
      ...hours.map((at) => post(at, 'positive', 'acme', { text: 'a calm trip' })),
      ...Array.from({ length: 48 }, (_, index) => post(600 + index, 'negative', 'acme', { text: 'a strike' })),
    ]);
    const { origin, bodiesAt } = await listen();
    const values = {
      webhook: parseDestinations(`${origin}/chat other=${origin}/other`),
      dashboardUrl: 'https://mood.example',
      digest: 'daily' as const,
      digestAt: 12 * 3_600_000,
      digestTo: ['default'],
    };
    const { signal } = new AbortController();
    for (const minutes of [10, 1441, 1450, 1460])
      await sendDueDigest(
        { writer, isCaughtUp: true },
        values,
        (NOON + minutes) * 60_000,
        pino({ level: 'silent' }),
        signal,
      );
    expect(bodiesAt('/').map(({ text }) => text.split('\n'))).toEqual([
      [
        'The daily digest, 2009-06-01 12:00 to 2009-06-02 12:00 UTC: 0 alerts.',
        'Net sentiment towards acme fell from +100 to -33, which is more than chance. [1]',
        'There were 72 posts, up from 24 in the period before. [1]',
        'acme: 72 posts (24 before), net -33 (+100 before). Rising: strike.',
        'Dashboard: https://mood.example/#from=2009-06-01T12%3A00%3A00.000Z&to=2009-06-02T12%3A00%3A00.000Z',
        'Posts [1]: https://mood.example/#view=posts&topic=acme&from=2009-06-01T12%3A00%3A00.000Z&to=2009-06-02T12%3A00%3A00.000Z',
      ],
    ]);
  });
});
