import type { TestProject } from 'vitest/node';
import { LocalKafka } from '../../scripts/local-kafka.js';
import { hasProgram } from './requirements.js';

declare module 'vitest' {
  interface ProvidedContext {
    brokers: string;
  }
}

/** Starts the broker that the integration tests share. MOODWIRE_TEST_BROKERS names a running one. */
export default async function setUp({ provide }: TestProject) {
  const given = process.env.MOODWIRE_TEST_BROKERS;
  const hasParts = (given ? ['kcat'] : ['kcat', 'java', 'mvn']).every(hasProgram);
  const properties = { 'log.cleaner.backoff.ms': 500 };
  const kafka = hasParts && !given ? await LocalKafka.start({ properties }) : undefined;
  provide('brokers', (hasParts && given) || kafka?.brokers || '');
  return () => kafka?.stop();
}
