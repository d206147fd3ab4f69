import { UsageError } from '../../errors.js';
import { countOption, isPrivate, list, type Options, text, url } from './option.js';

const MIN_TOKEN_LENGTH = 12;

function token(value: string): string {
  if (value.trim().length >= MIN_TOKEN_LENGTH && /^[ -~]+$/.test(value.trim())) return value.trim();
  throw new UsageError(
    `expected ${MIN_TOKEN_LENGTH} or more ASCII characters, such as \`openssl rand -hex 16\` prints`,
  );
}

function issuer(value: string): string {
  if (isPrivate(new URL(url('https', 'http')(value)))) return value;
  throw new UsageError('expected a URL that starts with https://, unless the provider is on this machine');
}

export const serverSettings = {
  host: { placeholder: 'ADDRESS', help: 'the address to listen on', fallback: '127.0.0.1', parse: text },
  port: countOption('the port to listen on; 0 picks a free one', 8080, [0, 65_535]),
  token: { secret: true, help: 'the token that opens the dashboard and the API, needed off loopback', parse: token },
  oidcIssuer: { placeholder: 'URL', help: 'the OpenID Connect provider that people sign in with', parse: issuer },
  oidcClientId: { placeholder: 'ID', help: "moodwire's client id at that provider", parse: text },
  oidcClientSecret: { secret: true, help: "moodwire's client secret at that provider", parse: text },
  allowedHosts: {
    placeholder: 'LIST',
    help: 'host names by which the dashboard is reached, besides localhost and this machine',
    parse: list,
  },
  metricTopics: countOption('the most topics that /metrics names', 200, [0]),
} satisfies Options;
