import type { Tokens } from '../text/tokens.js';
import { TopicMatcher } from '../topics/matcher.js';
import type { TopicHit } from '../topics/topic.js';
import type { TopicDefinition } from '../topics/topic-index.js';
import type { Example } from './example.js';

/** Virgin America is also @VirginAmerica, and @microsoft is also Microsoft. */
function definitionOf(name: string): TopicDefinition {
  const spellings = [...new Set([name, name.replace(/^[@#](?=.)|\s+/g, '')])];
  return {
    name,
    isAllNames: true,
    query: { kind: 'or', operands: spellings.map((text) => ({ kind: 'term', text, isPrefix: false })) },
  };
}

/** Watches the topics that a labelled file names, each under its own name. */
export class LabelledTopics extends TopicMatcher {
  readonly names: string[];
  private readonly topicsByText = new Map<string, string[]>();

  constructor(examples: readonly Example[]) {
    const names = [...new Set(examples.flatMap(({ topic }) => topic ?? []))];
    super(names.map(definitionOf));
    this.names = names;
    for (const { text, topic } of examples) {
      const topics = this.topicsByText.get(text) ?? [];
      if (topic !== undefined && !topics.includes(topic)) this.topicsByText.set(text, [...topics, topic]);
    }
  }

  /** Only the topics that this very text is labelled for: another row's topic may be an everyday word here. */
  override match(tokens: Tokens): readonly TopicHit[] {
    const topics = this.topicsByText.get(tokens.text);
    return topics ? super.match(tokens).filter(({ topic }) => topics.includes(topic)) : [];
  }
}
