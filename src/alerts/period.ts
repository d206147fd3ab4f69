import type { Counts } from '../panes/counts.js';
import type { PaneTable } from '../panes/pane-table.js';
import { distinctAuthors } from '../summaries/author-sample.js';
import { latestExamples } from '../summaries/examples.js';
import { type Highlights, highlightsOf } from '../summaries/highlights.js';
import { joined, mergeSummaries, type Summary, sum } from '../summaries/summary.js';
import type { SummaryTable } from '../summaries/summary-table.js';
import { type SampledText, sampledShareOf, sampleOf } from '../summaries/text-sample.js';
import type { TermRise } from '../terms/rising.js';
import { CopyGroups } from '../text/copy-groups.js';
import { risingIn } from './rising-terms.js';

const EXAMPLE_IDS = 5;
const RISING_AGAINST_MINUTES = 24 * 60;

export interface Tables {
  panes: PaneTable;
  summaries: SummaryTable;
}

/** What the panes and summaries hold of one topic, from one minute to just before another. */
export class Period {
  readonly counts: Counts;
  readonly highlights: Highlights;
  private readonly minutes: Summary[][] = [];
  private readonly summary: Summary;

  constructor(
    private readonly tables: Tables,
    readonly topic: string,
    readonly startMinute: number,
    readonly endMinute: number,
  ) {
    for (let minute = startMinute; minute < endMinute; minute++)
      this.minutes.push(tables.summaries.minute(minute, topic).filter((part) => part !== undefined));
    this.counts = tables.panes.total(topic, startMinute, endMinute);
    this.summary = mergeSummaries(this.minutes.flat());
    this.highlights = highlightsOf(this.summary, tables.summaries.nameOf(topic), this.counts);
  }

  /** Distinct authors, with each post whose author is unknown counted as one more. */
  get mostAuthors(): number {
    const { authors, posts, anonymous } = this.summary;
    return distinctAuthors(authors) + Math.max(0, this.counts.posts - sum(posts) + sum(anonymous));
  }

  exampleIds(side: 'positive' | 'negative'): string[] {
    const examples = joined(this.minutes.flat(), (part) => part.words?.examples[side]);
    return latestExamples(examples, EXAMPLE_IDS).map(({ id }) => id);
  }

  /** The most copies of one text, taking one post an author a minute. In busy minutes it is an estimate. */
  mostCopies(): { copies: number; isExact: boolean } {
    const groups = new CopyGroups();
    const estimates = new Map<object, number>();
    let [copies, isExact] = [0, true];
    for (const parts of this.minutes) {
      const texts = sampleOf<SampledText>(joined(parts, (part) => part.texts));
      const share = sampledShareOf(texts);
      isExact &&= share === 1;
      for (const [, , ...fingerprint] of texts) {
        const group = groups.add(fingerprint);
        const estimate = (estimates.get(group) ?? 0) + (group.posts > 1 ? 1 / share : 1);
        estimates.set(group, estimate);
        copies = Math.max(copies, estimate);
      }
    }
    return { copies: Math.round(copies), isExact };
  }

  rising(): TermRise[] {
    const { topic, startMinute } = this;
    const before = this.tables.summaries.between(topic, startMinute - RISING_AGAINST_MINUTES, startMinute);
    return risingIn(this.minutes.flat(), before, this.tables.summaries.nameOf(topic));
  }
}
