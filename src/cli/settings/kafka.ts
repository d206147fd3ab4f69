import { UsageError } from '../../errors.js';
import { countOption, durationOption, isPrivate, list, type Options, oneOf, pairs, text, toggle } from './option.js';

function brokers(value: string): string[] {
  const addresses = list(value).map((address) => (/:\d+$/.test(address) ? address : `${address}:9092`));
  // A port on its own would be taken for a host.
  const isAddress = (address: string): boolean => Number(/^(?!\d+:)[\w.-]+:(\d+)$/.exec(address)?.[1]) <= 65_535;
  if (addresses.length > 0 && addresses.every(isAddress)) return addresses;
  throw new UsageError('expected HOST:PORT, or several with commas between them');
}

function prefix(value: string): string {
  if (/^[a-z0-9][\w.-]{0,149}$/i.test(value)) return value;
  throw new UsageError('expected letters, digits, ".", "_" and "-"');
}

function tokenUrl(value: string): string {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url?.username || url?.password) throw new UsageError('give the client as --sasl-username and its password');
  if (url?.protocol.startsWith('http') && isPrivate(url)) return value;
  throw new UsageError('expected an https URL, since the client secret is sent to it');
}

export const kafkaSettings = {
  brokers: { placeholder: 'LIST', help: "Kafka's bootstrap servers", parse: brokers },
  prefix: {
    placeholder: 'NAME',
    help: "names this deployment's Kafka topics and group",
    fallback: 'moodwire',
    parse: prefix,
  },
  partitions: countOption('the partition count of a new deployment', 6, [1, 1000]),
  driver: {
    placeholder: 'NAME',
    help: 'kafkajs, rdkafka, or auto, which is kafkajs unless --librdkafka is given',
    fallback: 'auto',
    parse: oneOf('auto', 'kafkajs', 'rdkafka'),
  },
  groupTimeout: durationOption('how long a silent process keeps its partitions', '10s'),
  requestTimeout: durationOption("how long to wait for a broker's answer", '25s'),
  tls: { help: 'connect with TLS; implied by the other TLS settings', parse: toggle },
  tlsCa: { placeholder: 'PATH', help: 'the PEM certificates to trust', parse: text },
  tlsCert: { placeholder: 'PATH', help: 'the PEM client certificate, for mutual TLS', parse: text },
  tlsKey: { placeholder: 'PATH', help: "the client certificate's PEM key", parse: text },
  tlsKeyPassword: { help: "the key's passphrase", secret: true, parse: text },
  saslMechanism: {
    placeholder: 'NAME',
    help: 'plain, scram-sha-256, scram-sha-512 or oauthbearer',
    parse: oneOf('plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer'),
  },
  saslUsername: { placeholder: 'NAME', help: "the SASL user, or OAuth's client id", parse: text },
  saslPassword: { help: "the SASL password, or OAuth's client secret", secret: true, parse: text },
  saslTokenUrl: { placeholder: 'URL', help: 'the OIDC token endpoint, for oauthbearer', parse: tokenUrl },
  saslScope: { placeholder: 'TEXT', help: 'the scope to ask that endpoint for', parse: text },
  saslTokenCommand: {
    placeholder: 'COMMAND',
    help: 'a shell command that prints a token, for oauthbearer',
    parse: text,
  },
  saslExtension: {
    placeholder: 'NAME=VALUE',
    help: "an extension of the oauthbearer login, such as Confluent Cloud's logicalCluster",
    repeatable: true,
    parse: pairs,
  },
  librdkafka: {
    placeholder: 'NAME=VALUE',
    help: 'any other librdkafka setting; it selects the rdkafka driver',
    repeatable: true,
    parse: pairs,
  },
} satisfies Options;
