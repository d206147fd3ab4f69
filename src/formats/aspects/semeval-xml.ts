import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { InputError, messageOf } from '../../errors.js';
import { type AnnotatedSentence, type AnnotatedTarget, at, findTerm, polarityNamed } from './annotated.js';

/** SemEval-2014 task 4 (`aspectTerm`), and the 2015 and 2016 tasks (`Opinion`). */
export function parseSemevalXml(content: string, name: string): AnnotatedSentence[] {
  return descendants(rootOf(content, name), ['sentence']).map((sentence, index) => {
    const text = descendants(sentence, ['text'])[0]?.text ?? '';
    const bySpan = new Map<string, AnnotatedTarget>();
    for (const { attributes } of descendants(sentence, ['aspectTerm', 'Opinion'])) {
      const term = attributes.term ?? attributes.target;
      if (!term || term === 'NULL') continue;
      const stated = { start: Number(attributes.from), end: Number(attributes.to) };
      const span = text.slice(stated.start, stated.end) === term ? stated : findTerm(text, term);
      const label = at(`${name}, sentence ${index + 1}`, () => polarityNamed(attributes.polarity));
      // Since 2015 a target is repeated for each of its categories.
      const key = `${span?.start} ${term}`;
      const earlier = bySpan.get(key);
      bySpan.set(key, { term, span, label: earlier && earlier.label !== label ? undefined : label });
    }
    return { text, targets: [...bySpan.values()] };
  });
}

function rootOf(content: string, name: string): XmlElement {
  try {
    return parseXml(content.trimStart()).root as XmlElement;
  } catch (error) {
    throw new InputError(`${name} is not well-formed XML: ${messageOf(error).split('\n')[0]}`);
  }
}

function descendants(parent: XmlElement, names: string[]): XmlElement[] {
  return parent.children
    .filter((child) => child instanceof XmlElement)
    .flatMap((child) => (names.includes(child.name) ? [child] : descendants(child, names)));
}
