/** Work that several wait for. It is given up once all of them have left, so that it holds up nobody's next page. */
export class SharedWork {
  readonly result: Promise<unknown>;
  private readonly unwanted = new AbortController();
  private askers = 0;

  constructor(work: (unwanted: AbortSignal) => Promise<unknown>) {
    this.result = work(this.unwanted.signal);
  }

  get isGivenUp(): boolean {
    return this.unwanted.signal.aborted;
  }

  join(left?: AbortSignal): Promise<unknown> {
    const leave = (): void => {
      if (--this.askers === 0) this.unwanted.abort();
    };
    this.askers++;
    left?.addEventListener('abort', leave);
    return this.result.finally(() => left?.removeEventListener('abort', leave));
  }
}
