/** Work of which only the newest matters. */
export class Latest {
  private controller = new AbortController();

  constructor(private readonly onError: (error: unknown) => void) {}

  cancel(): void {
    this.controller.abort();
  }

  /** Cancels the work before it. Cancelled work ends in silence. */
  start(work: (signal: AbortSignal) => Promise<unknown>): void {
    this.cancel();
    this.controller = new AbortController();
    const { signal } = this.controller;
    work(signal).catch((error) => signal.aborted || this.onError(error));
  }
}

export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), milliseconds);
  });
}

/** Hands values to something slow, one at a time. Of those that come while it is busy, it gets only the last. */
export class NewestOnly<T> {
  private next?: { readonly value: T };
  private busy?: Promise<void>;

  constructor(private readonly take: (value: T) => Promise<void>) {}

  /** Settles when all that was passed has been taken. */
  pass(value: T): Promise<void> {
    this.next = { value };
    this.busy ??= this.drain();
    return this.busy;
  }

  private async drain(): Promise<void> {
    try {
      for (let next = this.next; next; next = this.next) {
        this.next = undefined;
        await this.take(next.value);
      }
    } finally {
      this.busy = undefined;
    }
  }
}
