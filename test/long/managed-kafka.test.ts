import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { freePort, kafkaClassPath, LocalKafka } from '../../scripts/local-kafka.js';
import { eventually, Moodwire, scratchFile } from '../support/cli.js';
import { DRIVERS, hasKafka, kcat, newPrefix } from '../support/kafka.js';
import { hasProgram } from '../support/requirements.js';

const SECRET = 'c0rrect+horse';
const SESSION_MS = 12_000;

/** Kafka's default validator takes tokens with no signature. */
function token(lifeSeconds: number) {
  const now = Math.floor(Date.now() / 1000);
  const parts = [{ alg: 'none' }, { sub: 'app', iat: now - 7200, exp: now + lifeSeconds }];
  return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
}

describe.runIf(hasKafka && hasProgram('javac'))('a managed cluster', () => {
  let kafka: LocalKafka;
  let address: string;
  const grants: string[] = [];
  // The client credentials grant of RFC 6749.
  const issuer = createServer(async (request, response) => {
    const login = `Basic ${Buffer.from(`app:${encodeURIComponent(SECRET)}`).toString('base64')}`;
    if (request.headers.authorization !== login) return response.writeHead(401).end('{"error":"invalid_client"}');
    grants.push(await text(request));
    response.end(JSON.stringify({ access_token: token(600), token_type: 'Bearer', expires_in: 600 }));
  });

  beforeAll(async () => {
    await once(issuer.listen(0, '127.0.0.1'), 'listening');
    const classes = dirname(scratchFile('classes', ''));
    execFileSync('javac', [
      '-proc:none',
      '-cp',
      await kafkaClassPath(),
      '-d',
      classes,
      'test/support/CloudPolicy.java',
    ]);
    address = `127.0.0.1:${await freePort()}`;
    kafka = await LocalKafka.start({
      classes,
      listeners: [`SASL_PLAINTEXT://${address}`],
      properties: {
        'create.topic.policy.class.name': 'CloudPolicy',
        'sasl.enabled.mechanisms': 'OAUTHBEARER',
        'listener.name.sasl_plaintext.oauthbearer.sasl.jaas.config':
          'org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";',
        'connections.max.reauth.ms': SESSION_MS,
      },
    });
  });
  afterAll(() => Promise.all([kafka.stop(), issuer.close()]));

  const oauth = () => ['--brokers', address, '--sasl-mechanism', 'oauthbearer'];
  const oidc = (secret = SECRET) => [
    ...[...oauth(), '--sasl-token-url', `http://127.0.0.1:${issuer.address().port}/token`, '--sasl-username', 'app'],
    ...['--sasl-password-file', scratchFile('secret', secret)],
  ];

  it("takes the Kafka topics' settings, and an OIDC login that outlasts its sessions", async () => {
    const prefix = newPrefix();
    const more = ['--sasl-scope', 'kafka', '--sasl-extension', 'logicalCluster=lkc-1', '--log-level', 'debug'];
    const run = await new Moodwire([
      'run',
      '--port',
      0,
      '--prefix',
      prefix,
      '--partitions',
      1,
      ...oidc(),
      ...more,
    ]).ready();
    const before = grants.length;
    await eventually(() => expect(grants.length).toBeGreaterThan(before + 2));
    execFileSync('kcat', ['-P', '-b', kafka.brokers, '-t', `${prefix}.posts`], {
      input: '{"id":"1","text":"I love it"}',
    });
    await eventually(async () => expect(await kcat(`${prefix}.scored`, kafka.brokers)).toHaveLength(1));
    const { status, stderr } = await run.stop();
    expect(status).toBe(0);
    expect(stderr).not.toMatch(/starts again|cannot read|eyJ|horse/);
    expect(new Set(grants)).toEqual(new Set(['grant_type=client_credentials&scope=kafka']));
  });

  it('takes a token from a command', async () => {
    const command = `cat ${scratchFile('token', `${token(600)}\n`)}`;
    const { stdout } = await new Moodwire(['check', ...oauth(), '--sasl-token-command', command]).exited;
    expect(stdout).toContain('cluster: reached');
  });

  it.each([
    ['a wrong secret', () => oidc('wr0ng'), /cannot get a token from http:.*HTTP 401 "invalid_client"/],
    ['an expired token', () => [...oauth(), '--sasl-token-command', `echo ${token(-3600)}`], /refused the SASL login/],
    ['a failing command', () => [...oauth(), '--sasl-token-command', 'echo no role >&2; exit 3'], /status 3: no role/],
    ['what is no token', () => [...oauth(), '--sasl-token-command', 'echo two words'], /not a bearer token/],
  ])('refuses %s in one line', async (_, words, cause) => {
    const { status, stderr } = await new Moodwire(['check', ...words()]).exited;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^moodwire: [^\n]*\n$/)]);
    expect(stderr).toMatch(cause);
  });

  it.each(DRIVERS)('leaves compaction to a cluster that lets nobody tune it, and says so, on %s', async (driver) => {
    const prefix = `serverless${newPrefix()}`;
    const words = ['replay', scratchFile('post.txt', 'I love it'), '--brokers', kafka.brokers, '--prefix', prefix];
    const { status, stderr } = await new Moodwire([...words, '--driver', driver]).exited;
    expect([status, stderr]).toEqual([0, expect.stringContaining('the cluster keeps its own segment.bytes')]);
  });

  it.each(DRIVERS)('names the Kafka topic and the setting that a policy refuses, on %s', async (driver) => {
    const words = ['run', '--port', 0, '--brokers', kafka.brokers, '--prefix', `strict${newPrefix()}`];
    const { status, stderr } = await new Moodwire([...words, '--driver', driver]).exited;
    expect(status).toBe(1);
    expect(stderr).toMatch(/^moodwire: Kafka refuses to create strict\w+\.\w+: Config property 'max.message.bytes'/m);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
