import { useEffect } from 'preact/hooks';
import { useValue } from './shared-value.js';
import { useFeed } from './source.js';
import { unknownParts, useAnswer } from './use-answer.js';
import { adjust, shownView } from './view.js';

/** Where the address names a topic that is not found, it follows a rename, so that links and open tabs outlast one. */
export function useNewNames(): void {
  const isNeeded = useValue(unknownParts) > 0;
  const { topic, compare = [] } = shownView.value;
  const { source } = useFeed();
  const renamed = useAnswer('workspace', isNeeded && topic && !source.report ? {} : undefined).answer?.renamed;
  const newName = (name: string): string => renamed?.find(({ from }) => from === name)?.to ?? name;
  useEffect(() => {
    if (topic && [topic, ...compare].some((name) => newName(name) !== name))
      adjust({ topic: newName(topic), compare: compare.map(newName) });
  });
}
