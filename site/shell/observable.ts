/** Tells its listeners of changes, once for all that happen together. */
export class Observable {
  private readonly listeners = new Set<() => void>();
  private notifying = false;

  /** Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  until(holds: () => boolean): Promise<void> {
    return new Promise((done) => {
      const stop = this.subscribe(() => {
        if (!holds()) return;
        stop();
        done();
      });
      this.changed();
    });
  }

  changed(): void {
    if (this.notifying) return;
    this.notifying = true;
    queueMicrotask(() => {
      this.notifying = false;
      for (const listener of this.listeners) listener();
    });
  }
}
