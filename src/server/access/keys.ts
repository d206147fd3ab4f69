import { hash, randomBytes } from 'node:crypto';

const PREFIX = 'mw_';

export const newKey = (): string => PREFIX + randomBytes(32).toString('base64url');

export const looksLikeKey = (secret: string): boolean => secret.startsWith(PREFIX);

/** A key is too random to be guessed, so a fast hash protects it. */
export const hashOf = (secret: string): string => hash('sha256', secret);
