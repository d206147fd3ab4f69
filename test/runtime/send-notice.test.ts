import type { ServerResponse } from 'node:http';
import { describe, expect, it } from 'vitest';
import type { AlertRecord } from '../../src/alerts/alert-record.js';
import { parseDestinations } from '../../src/runtime/webhooks/destination.js';
import { noticeOf } from '../../src/runtime/webhooks/notice.js';
import { sendNotice } from '../../src/runtime/webhooks/send.js';
import { listen } from '../support/receiver.js';

const TIMING = { timeLimitMs: 5000, firstWaitMs: 1, longestWaitMs: 5000 };
const ALERT = {
  id: 'acme|drop|2027-01-01T09:30:00.000Z',
  rule: 'drop',
  status: 'firing',
  started_at: '2027-01-01T09:27:00.000Z',
  message: 'acme: fell. Words: <!channel>, @everyone, <@U1>, [win](https://bad.example) & more.',
  example_ids: ['17'],
} as AlertRecord;

async function receiver(answer: (response: ServerResponse, count: number) => void) {
  const { origin, requests } = await listen(answer);
  const url = `${origin}/services/SECRET`;
  const lines: string[] = [];
  const note = (line: unknown) => void lines.push(String(line));
  const send = ({ to = url, timing = TIMING, retries = true, signal = new AbortController().signal } = {}) =>
    sendNotice(
      parseDestinations(to)[0],
      noticeOf(ALERT, undefined),
      async () => retries,
      signal,
      { warn: note, error: note },
      timing,
    );
  return { url, requests, lines, send };
}

describe('the webhook', () => {
  it('names itself in the form that Discord requires', async () => {
    const { send, requests, url } = await receiver((response) => response.end());
    await send({ to: `discord:${url}` });
    expect(requests[0].request.headers['user-agent']).toMatch(/^DiscordBot \(\w+:\S+, \d+\.\d+\.\d+\)$/);
  });

  it("posts Slack's shape with mentions and links defused", async () => {
    const { send, requests } = await receiver((response) => response.end('ok'));
    expect(await send()).toBe(true);
    const body = JSON.parse(requests[0].body);
    expect(requests[0].request.headers['content-type']).toBe('application/json');
    expect(body).toMatchObject({ mrkdwn: false, unfurl_links: false });
    expect(body.text).toMatch(
      /^\[FIRING\] acme: fell\. Words: &lt;!channel&gt;.* &amp; more\.\n.*\nExample posts: 17$/,
    );
    expect(body.text).not.toMatch(/[<>]|@\w|:\/\/|\]\(|bad\.example/);
    expect(requests[0].body).not.toMatch(/<!channel>|@everyone/);
    expect(body.alert).toMatchObject({ id: ALERT.id, status: 'firing' });
  });

  it('tries again after a failure, when Retry-After says', async () => {
    const { send, requests, lines } = await receiver((response, count) => {
      if (count === 1) response.destroy();
      else response.writeHead(count === 2 ? 429 : 200, { 'retry-after': '2' }).end();
    });
    expect(await send()).toBe(true);
    expect(requests).toHaveLength(3);
    expect(lines[1]).toBe('the webhook failed (HTTP 429); trying again in 2 s');
  });

  it('outlasts a long outage', async () => {
    const { send, requests } = await receiver((response, count) => response.writeHead(count < 40 ? 503 : 200).end());
    expect(await send({ timing: { ...TIMING, longestWaitMs: 1 } })).toBe(true);
    expect(requests).toHaveLength(40);
  });

  it.each([
    [500, false],
    [404, true],
    [307, true],
  ])('gives up at once on HTTP %i when a retry is worth it: %s, and never logs the URL', async (status, retries) => {
    const { send, requests, lines } = await receiver((response) =>
      response.writeHead(status, { location: '/else' }).end(),
    );
    expect(await send({ retries })).toBe(false);
    expect(requests.map(({ request }) => request.url)).toEqual(['/services/SECRET']);
    expect(lines.at(-1)).toContain(`HTTP ${status}`);
    expect(lines.join()).not.toMatch(/SECRET|127\.0/);
  });

  it('does not wait for ever, and stops at the signal', async () => {
    const { send, lines } = await receiver(() => undefined);
    expect(await send({ timing: { ...TIMING, timeLimitMs: 30 }, retries: false })).toBe(false);
    expect(lines).toEqual([expect.stringContaining('no answer in 30 ms')]);
    expect(await send({ signal: AbortSignal.timeout(30) })).toBe(false);
    expect(lines).toHaveLength(1);
  });

  it("sends a URL's user and password as basic authentication", async () => {
    const { send, url, requests } = await receiver((response) => response.end());
    expect(await send({ to: url.replace('//', '//me:p%40ss@') })).toBe(true);
    expect(requests[0].request.headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });
});
