import { Counts } from './counts.js';
import { CountsTable } from './counts-table.js';
import { TopicNumbers } from './topic-numbers.js';

/** Every partition's panes of the open minutes. */
export class PaneTable {
  private readonly partitions: CountsTable[];

  constructor(partitions: number) {
    const topics = new TopicNumbers();
    this.partitions = Array.from({ length: partitions }, () => new CountsTable(topics));
  }

  /** Overwrites one partition's pane, and returns by how much it moved. */
  set(partition: number, minute: number, topic: string, counts: Counts): Counts {
    const earlier = this.partitions[partition].set(minute, topic, counts);
    if (!earlier) return counts;
    const change = new Counts();
    change.add(counts);
    change.add(earlier, -1);
    return change;
  }

  byPartition(minute: number, topic: string): (Counts | undefined)[] {
    return this.partitions.map((table) => table.get(minute, topic));
  }

  /** The sum over the partitions, from one minute to just before another. */
  total(topic: string, startMinute: number, endMinute = startMinute + 1): Counts {
    const total = new Counts();
    for (let minute = startMinute; minute < endMinute; minute++) {
      for (const table of this.partitions) {
        const counts = table.get(minute, topic);
        if (counts) total.add(counts);
      }
    }
    return total;
  }

  /** A topic comes once for each partition that has it. */
  forEachAt(minute: number, visit: (topic: string, counts: Counts) => void): void {
    for (const table of this.partitions) table.forEachAt(minute, visit);
  }

  topicsAt(minute: number): Set<string> {
    const topics = new Set<string>();
    this.forEachAt(minute, (topic) => topics.add(topic));
    return topics;
  }

  /** In order, from one minute to just before another. */
  minutesBetween(startMinute: number, endMinute: number): number[] {
    const minutes = new Set<number>();
    for (const table of this.partitions) {
      for (const minute of table.minutes()) if (minute >= startMinute && minute < endMinute) minutes.add(minute);
    }
    return [...minutes].sort((a, b) => a - b);
  }

  forget(minute: number): void {
    for (const table of this.partitions) table.forget(minute);
  }
}
