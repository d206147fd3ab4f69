import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { readSettingsFile } from '../../src/cli/settings/settings-file.js';
import { loadTopicsFile } from '../../src/topics/topics-file.js';
import { scratchFile } from '../support/cli.js';
import { hasProgram } from '../support/requirements.js';

const CHART = 'deploy/helm/moodwire';

const run = (program: string, ...words: string[]) => execFileSync(program, words, { encoding: 'utf8', stdio: 'pipe' });

describe.skipIf(!hasProgram('promtool'))('the Prometheus files', () => {
  it('are valid, and every rule has a unit test that passes', () => {
    expect(run('promtool', 'check', 'config', '--syntax-only', 'deploy/prometheus/prometheus.yml')).toContain(
      'SUCCESS',
    );
    expect(run('promtool', 'test', 'rules', 'deploy/prometheus/rules.test.yml')).toContain('SUCCESS');
    const names = (path: string, pattern: RegExp) => new Set(readFileSync(path, 'utf8').match(pattern));
    expect(names('deploy/prometheus/rules.test.yml', /Moodwire\w+/g)).toEqual(
      names('deploy/prometheus/rules.yml', /Moodwire\w+/g),
    );
  });
});

describe.skipIf(!hasProgram('docker-compose'))('the compose file', () => {
  it('is valid, publishes on loopback only, and mounts paths that exist', () => {
    const { services } = parse(run('docker-compose', '-f', 'deploy/compose.yaml', 'config'));
    const all = (key: string) => Object.values(services).flatMap((service) => service[key] ?? []);
    expect(new Set(all('ports').map((port) => port.host_ip))).toEqual(new Set(['127.0.0.1']));
    for (const { type, source } of all('volumes')) if (type === 'bind') expect(existsSync(source), source).toBe(true);
    expect(services.ingest.command).toEqual(['ingest', 'demo']);
    expect(services.processor).toMatchObject({ command: ['run', '--no-archive'], deploy: { replicas: 2 } });
    expect(services.dashboard.volumes).toContainEqual(expect.objectContaining({ source: 'archive', target: '/data' }));
    const [{ authorization }, { static_configs }] = parse(
      readFileSync('deploy/prometheus/prometheus.yml', 'utf8'),
    ).scrape_configs;
    expect(static_configs).toEqual([{ targets: [`dashboard:${services.dashboard.ports[0].target}`] }]);
    expect(services.prometheus.command[0]).toContain(`> ${authorization.credentials_file}`);
  });

  it.each([
    ['moodwire.env', 'MOODWIRE_TOKEN=the-token\n', undefined],
    ['the shell', '', 'the-token'],
  ])('gives moodwire and Prometheus a token from %s', (_, settings, MOODWIRE_TOKEN) => {
    const folder = dirname(scratchFile('moodwire.env', settings));
    for (const name of ['compose.yaml', 'defaults.env']) cpSync(join('deploy', name), join(folder, name));
    const env = { ...process.env, MOODWIRE_TOKEN, TOPICS: 'brands.yaml' };
    const { services } = parse(execFileSync('docker-compose', ['config'], { cwd: folder, env, encoding: 'utf8' }));
    for (const name of ['processor', 'dashboard', 'prometheus']) {
      expect(services[name].environment).toMatchObject({
        MOODWIRE_TOKEN: 'the-token',
        MOODWIRE_TOPICS: '/etc/moodwire/topics/brands.yaml',
      });
    }
  });
});

describe.skipIf(!hasProgram('helm'))('the Helm chart', () => {
  const render = (...words: string[]) =>
    parseAllDocuments(run('helm', 'template', 'brands', CHART, ...words)).map((document) => document.toJS());

  it('passes lint, and by default needs no operator and opens nothing to the outside', () => {
    expect(run('helm', 'lint', '--strict', CHART)).toContain('0 chart(s) failed');
    expect(
      render()
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(['ConfigMap', 'Deployment', 'Deployment', 'PersistentVolumeClaim', 'Service', 'Service']);
  });

  it('renders settings and topics that moodwire reads, and keeps secrets out of them', () => {
    const objects = render(
      '--api-versions=monitoring.coreos.com/v1',
      '--set-file=topics=topics/brands.yaml,monitoring.rules=deploy/prometheus/rules.yml',
      '--set=feed=bluesky,ingress.host=mood.example,secrets.MOODWIRE_TOKEN=a-long-secret-token,tlsSecret=kafka-tls',
      '--values',
      scratchFile('values.yaml', 'settings: { tls: true, ledger: 2000000, sasl-mechanism: plain }'),
    );
    const one = (kind: string) => objects.find((object) => object.kind === kind);
    const { data } = one('ConfigMap');
    const settings = readSettingsFile(scratchFile('settings.yaml', data['settings.yaml']));
    expect(Object.fromEntries([...settings].map(([name, { text }]) => [name, text]))).toMatchObject({
      brokers: 'kafka:9092',
      ledger: '2000000',
      topics: '/etc/moodwire/topics.yaml',
      allowedHosts: expect.stringContaining('mood.example'),
    });
    expect(loadTopicsFile(scratchFile('topics.yaml', data['topics.yaml'])).names).toEqual(
      loadTopicsFile('topics/brands.yaml').names,
    );
    expect(JSON.stringify(objects)).not.toContain('a-long-secret-token');
    expect(atob(one('Secret').data.MOODWIRE_TOKEN)).toBe('a-long-secret-token');
    expect(one('PrometheusRule').spec).toEqual(parse(readFileSync('deploy/prometheus/rules.yml', 'utf8')));
    const monitor = one('ServiceMonitor').spec;
    expect(monitor.endpoints[0].authorization.credentials.name).toBe(one('Secret').metadata.name);

    const all = (kind: string) => objects.filter((object) => object.kind === kind);
    const [dashboard, ingest, processor] = all('Deployment').map(({ spec }) => spec.template);
    const chosen = (selector: object, among: { metadata: { labels: object } }[]) =>
      among.filter(({ metadata }) =>
        Object.entries(selector).every(([name, value]) => metadata.labels[name] === value),
      );
    const podsOf = (service) => chosen(service.spec.selector, [dashboard, ingest, processor]);
    const scraped = ({ spec }) => chosen(spec.selector.matchLabels, all('Service')).flatMap(podsOf);
    expect(all('ServiceMonitor').map(scraped)).toEqual([[processor], [dashboard]]);
    const routed = one('Ingress').spec.rules[0].http.paths[0].backend.service.name;
    expect(podsOf(all('Service').find(({ metadata }) => metadata.name === routed))).toEqual([dashboard]);
    expect([dashboard, ingest, processor].map(({ spec }) => spec.containers[0].args.slice(0, -2))).toEqual([
      ['dashboard', '--data', '/data/archive'],
      ['ingest', 'bluesky'],
      ['run', '--no-archive'],
    ]);
    const claimName = one('PersistentVolumeClaim').metadata.name;
    expect(dashboard.spec.volumes).toContainEqual({ name: 'archive', persistentVolumeClaim: { claimName } });
    expect(dashboard.spec.containers[0].volumeMounts).toContainEqual({ name: 'archive', mountPath: '/data' });
    expect(processor.spec.enableServiceLinks).toBe(false);
    expect(processor.spec.containers[0]).toMatchObject({
      envFrom: [{ secretRef: { name: one('Secret').metadata.name } }],
      livenessProbe: { httpGet: { path: '/healthz' } },
      readinessProbe: { httpGet: { path: '/readyz' } },
    });
  });

  it('keeps a numeric secret as it was written, or refuses it', () => {
    const withPassword = (digits: string) =>
      render('--values', scratchFile('values.yaml', `secrets: { MOODWIRE_SASL_PASSWORD: ${digits} }`));
    const { data } = withPassword('12345678').find(({ kind }) => kind === 'Secret');
    expect(atob(data.MOODWIRE_SASL_PASSWORD)).toBe('12345678');
    for (const digits of ['12345678901234567890', '1.50'])
      expect(() => withPassword(digits)).toThrow('secrets.MOODWIRE_SASL_PASSWORD: put the value in quotes');
  });

  it("takes the token and the archive's volume from objects of the user's own", () => {
    const objects = render('--set=existingSecret=mine,archive.existingClaim=past,monitoring.serviceMonitor=true');
    expect(objects.map(({ kind }) => kind)).not.toContain('PersistentVolumeClaim');
    expect(JSON.stringify(objects)).toContain('"claimName":"past"');
    const [{ authorization }] = objects.find(({ kind }) => kind === 'ServiceMonitor').spec.endpoints;
    expect(authorization.credentials).toEqual({ name: 'mine', key: 'MOODWIRE_TOKEN' });
  });

  it('refuses a feed that does not exist', () => {
    expect(() => render('--set=feed=twitter')).toThrow('feed: expected');
  });
});
