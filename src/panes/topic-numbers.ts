/** Numbers topics from 0, in the order in which they are first asked about. */
export class TopicNumbers {
  readonly names: string[] = [];
  private readonly numbers = new Map<string, number>();
  /** One topic is mostly asked about several times in a row, and a look-up among thousands waits for memory. */
  private last = -1;

  of(topic: string): number {
    if (this.last < 0 || this.names[this.last] !== topic) this.last = this.numbers.get(topic) ?? this.add(topic);
    return this.last;
  }

  private add(topic: string): number {
    this.numbers.set(topic, this.names.length);
    return this.names.push(topic) - 1;
  }
}
