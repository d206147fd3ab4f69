import type { Status } from '../server/api/answers.js';
import { mount } from './app.js';
import { Refusal, type Write } from './source.js';

const RETRY_MS = 2000;
/** A status comes every second, so a silence this long is a connection that died without a word. */
const SILENCE_MS = 10_000;
const GIVE_UP_MS = 20_000;

async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error('The server does not answer.');
  });
  if (response.status === 401) location.reload();
  if (response.ok) return response;
  // A proxy answers with a page of its own.
  const { error } = await response.json().catch(() => ({}));
  throw error ? new Refusal(error, response.status) : new Error(`The answer was status ${response.status}.`);
}

async function write<Answer>({ method = 'POST', path, body, ifMatch }: Write): Promise<Answer> {
  const response = await request(path, {
    method,
    headers: { 'content-type': 'application/json', ...(ifMatch && { 'if-match': ifMatch }) },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(GIVE_UP_MS),
  });
  return JSON.parse((await response.text()) || '{}');
}

function watch(onStatus: (status: Status | null) => void): void {
  let stream: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const after = (delayMs: number, act: () => void): void => {
    clearTimeout(timer);
    timer = setTimeout(act, delayMs);
  };
  const lose = (): void => {
    stream?.close();
    onStatus(null);
    // A stream does not say why it failed. A request does, and leads to the sign-in form if the token has changed.
    request('status', { signal: AbortSignal.timeout(RETRY_MS) }).catch(() => {});
    after(RETRY_MS, connect);
  };
  // A browser allows one server six connections, so a hidden tab gives its stream back.
  const connect = (): void => {
    stream?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    stream = new EventSource('api/events?events=status');
    stream.addEventListener('error', lose);
    stream.addEventListener('status', (event) => {
      after(SILENCE_MS, lose);
      onStatus(JSON.parse(event.data));
    });
    after(SILENCE_MS, lose);
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}

mount({
  watch,
  async ask(name, query, abandoned) {
    const signal = AbortSignal.any([abandoned ?? [], AbortSignal.timeout(GIVE_UP_MS)].flat());
    return (await request(`${name}?${query}`, { signal })).json();
  },
  explain: (text) => write({ path: 'explain', body: { text } }),
  write,
  file: async (path) => (await request(path)).blob(),
});
