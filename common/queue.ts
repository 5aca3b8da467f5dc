/** Runs tasks one after another. A task that fails rejects its own promise, and the next one still runs. */
export class TaskQueue {
  /** This settles once every task so far has ended. It never rejects. */
  idle: Promise<unknown> = Promise.resolve();

  add<T>(task: () => Promise<T>): Promise<T> {
    const result = this.idle.then(task);
    this.idle = result.catch(() => undefined);
    return result;
  }
}
