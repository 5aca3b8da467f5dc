const watchers = new WeakMap<AbortSignal, Set<() => void>>();

function watchersOf(signal: AbortSignal): Set<() => void> {
  const known = watchers.get(signal);
  if (known) return known;
  const added = new Set<() => void>();
  signal.addEventListener("abort", () => added.forEach((watcher) => watcher()), { once: true });
  watchers.set(signal, added);
  return added;
}

/** Returns the function that stops watching. Many calls share one listener, since Node warns of more than ten. */
export function onAbort(signal: AbortSignal | undefined, watcher: () => void): () => void {
  const own = signal && watchersOf(signal).add(watcher);
  return () => void own?.delete(watcher);
}

/** Stops waiting for work that cannot be cancelled. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal?.reason as Error);
    void work.then(resolve, reject).finally(onAbort(signal, giveUp));
    if (signal?.aborted) giveUp();
  });
}
