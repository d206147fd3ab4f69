import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import kafkajs from 'kafkajs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { freePort, LocalKafka } from '../../scripts/local-kafka.js';
import { eventually, Moodwire, scratchFile } from '../support/cli.js';
import { DRIVERS, hasKafka, withAdmin } from '../support/kafka.js';
import { hasProgram } from '../support/requirements.js';
import { Scenario } from '../support/scenario.js';

const PASSWORD = 'correct-horse';
const { AclOperationTypes: Operation, AclResourceTypes: Resource } = kafkajs;

/** The ACLs of docs/kafka.md. */
const RIGHTS = [
  [Resource.TOPIC, Operation.READ],
  [Resource.TOPIC, Operation.WRITE],
  [Resource.GROUP, Operation.READ],
  [Resource.TRANSACTIONAL_ID, Operation.WRITE],
];

function makeCertificates() {
  const folder = dirname(scratchFile('certificates', ''));
  const make = (name: string, ...more: string[]) => {
    const words = [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-days',
      '2',
      '-subj',
      `/CN=${name}`,
      '-keyout',
      `${name}.key`,
      '-out',
      `${name}.pem`,
    ];
    execFileSync('openssl', [...words, ...more], { cwd: folder, stdio: 'pipe' });
  };
  make('ca');
  make('stranger');
  const signed = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=CA:FALSE'];
  make('broker', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1');
  make('app', ...signed);
  const path = (name: string) => join(folder, name);
  writeFileSync(
    path('keystore.pem'),
    readFileSync(path('broker.key'), 'utf8') + readFileSync(path('broker.pem'), 'utf8'),
  );
  return path;
}

describe.runIf(hasKafka && hasProgram('openssl'))('a secured cluster', () => {
  let kafka: LocalKafka;
  let path: (name: string) => string;
  const address = { SSL: '', SASL_SSL: '', SASL_PLAINTEXT: '' };

  beforeAll(async () => {
    path = makeCertificates();
    const logins: Record<string, string> = {};
    for (const name of ['SSL', 'SASL_SSL', 'SASL_PLAINTEXT'] as const) {
      address[name] = `127.0.0.1:${await freePort()}`;
      for (const mechanism of ['plain', 'scram-sha-256', 'scram-sha-512']) {
        const module =
          mechanism === 'plain'
            ? `plain.PlainLoginModule required user_app="${PASSWORD}"`
            : 'scram.ScramLoginModule required';
        logins[`listener.name.${name.toLowerCase()}.${mechanism}.sasl.jaas.config`] =
          `org.apache.kafka.common.security.${module};`;
      }
    }
    kafka = await LocalKafka.start({
      listeners: Object.entries(address).map(([name, where]) => `${name}://${where}`),
      format: ['256', '512'].flatMap((bits) => ['--add-scram', `SCRAM-SHA-${bits}=[name=app,password=${PASSWORD}]`]),
      properties: {
        ...logins,
        'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': path('keystore.pem'),
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': path('ca.pem'),
        'listener.name.ssl.ssl.client.auth': 'required',
        'ssl.principal.mapping.rules': 'RULE:^CN=(.*)$/$1/',
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
        'super.users': 'User:ANONYMOUS',
      },
    });
  });
  afterAll(() => kafka.stop());

  const tls = () => ['--tls-ca', path('ca.pem')];
  const mutual = () => [
    '--brokers',
    address.SSL,
    ...tls(),
    '--tls-cert',
    path('app.pem'),
    '--tls-key',
    path('app.key'),
  ];
  const sasl = (listener: keyof typeof address, mechanism: string, password = PASSWORD) => [
    ...['--brokers', address[listener], '--sasl-mechanism', mechanism, '--sasl-username', 'app'],
    ...['--sasl-password-file', scratchFile('password', `${password}\n`), ...(listener === 'SASL_SSL' ? tls() : [])],
  ];

  async function allowed(driver: Scenario['driver']) {
    const scenario = new Scenario(driver, kafka.brokers, 1);
    const acl = RIGHTS.map(([resourceType, operation]) => ({
      resourceType,
      operation,
      resourceName: scenario.prefix,
      resourcePatternType: kafkajs.ResourcePatternTypes.PREFIXED,
      principal: 'User:app',
      host: '*',
      permissionType: kafkajs.AclPermissionTypes.ALLOW,
    }));
    await withAdmin((admin) => admin.createAcls({ acl }), kafka.brokers);
    return scenario;
  }

  describe.each(DRIVERS)('on %s', (driver) => {
    it('is used with each kind of login, on Kafka topics made beforehand and with no right to create any', async () => {
      const scenario = await allowed(driver);
      const refused = await eventually(async () => {
        const result = await scenario.start(...mutual()).exited;
        expect(result.stderr).toContain(`does not let this user create ${scenario.prefix}.posts`);
        expect(result.stderr).toMatch(/\.workspace: .* Have an admin create what is missing, as topics\/kafka.yaml/);
        return result;
      });
      expect(refused.status).toBe(1);

      await scenario.send([]);
      const logins = [
        mutual(),
        sasl('SASL_SSL', 'plain'),
        sasl('SASL_SSL', 'scram-sha-512'),
        sasl('SASL_PLAINTEXT', 'scram-sha-256'),
      ];
      for (const login of logins) {
        const { status, stderr } = await scenario.start(
          scratchFile('post.txt', 'I love it'),
          ...login,
          '--exit-at-end',
          '--log-level',
          'debug',
        ).exited;
        expect(status, stderr).toBe(0);
        expect(stderr).not.toContain(PASSWORD);
      }
      expect((await scenario.read('scored')).length).toBe(logins.length);
    });

    it.each([
      [
        'a wrong password',
        () => sasl('SASL_SSL', 'scram-sha-512', 'wr0ng-pony'),
        /refused the SASL login|SASL authentication error/,
      ],
      ['an untrusted certificate', () => [...mutual(), '--tls-ca', path('stranger.pem')], /certificate/],
      ['no TLS', () => ['--brokers', address.SSL], /TLS|SSL/],
    ])('refuses %s in one line', async (_, words, cause) => {
      const { status, stderr } = await new Moodwire(['check', '--driver', driver, ...words()]).exited;
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^moodwire: [^\n]*\n$/)]);
      expect(stderr).toMatch(cause);
      expect(stderr).not.toContain('wr0ng-pony');
    });
  });

  it.runIf(DRIVERS.includes('rdkafka'))('takes any librdkafka setting', async () => {
    const settings = [
      'security.protocol=sasl_plaintext',
      'sasl.mechanisms=PLAIN',
      'sasl.username=app',
      `sasl.password=${PASSWORD}`,
    ];
    const { prefix } = await allowed('rdkafka');
    const env = { MOODWIRE_LIBRDKAFKA: settings.join('\n') };
    const { stdout } = await new Moodwire(['check', '--brokers', address.SASL_PLAINTEXT, '--prefix', prefix], { env })
      .exited;
    expect(stdout).toContain('cluster: reached');
  });
});
