/** While C is dragged, a fit this young may finish: otherwise nothing would paint until the drag ends. */
const GRACE_MS = 150;

/** Does one run at a time. Of the requests that arrive meanwhile, only the newest is run. */
export class RunQueue {
  /** A run has been requested and has not started. */
  waiting = false;
  private running: { readonly controller: AbortController; readonly started: number } | undefined;
  private draining = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly run: (signal: AbortSignal) => Promise<void>) {}

  request(delayMs = 0): void {
    clearTimeout(this.timer);
    if (delayMs > 0) {
      this.timer = setTimeout(() => this.request(), delayMs);
      return;
    }
    this.waiting = true;
    if (this.running) {
      const { controller, started } = this.running;
      const graceLeft = Math.max(0, started + GRACE_MS - performance.now());
      this.timer = setTimeout(() => controller.abort(), graceLeft);
    } else if (!this.draining) {
      void this.drain();
    }
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.waiting = false;
    this.running?.controller.abort();
  }

  private async drain(): Promise<void> {
    this.draining = true;
    // Lets the requester finish its own change of state first.
    await Promise.resolve();
    while (this.waiting) {
      this.waiting = false;
      this.running = { controller: new AbortController(), started: performance.now() };
      await this.run(this.running.controller.signal);
    }
    this.running = undefined;
    this.draining = false;
  }
}
