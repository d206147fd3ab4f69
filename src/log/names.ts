export const CHANNELS = [
  'posts',
  'scored',
  'polarity',
  'timeline',
  'alerts',
  'rejected',
  'panes',
  'cursors',
  'workspace',
] as const;
export type Channel = (typeof CHANNELS)[number];

/** A deployment's Kafka topics. */
export type TopicNames = Record<Channel, string>;

export function topicNames(prefix: string): TopicNames {
  return Object.fromEntries(CHANNELS.map((channel) => [channel, `${prefix}.${channel}`])) as TopicNames;
}
