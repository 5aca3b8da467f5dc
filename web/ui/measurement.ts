// Timings take turns, since one would disturb another. A long one goes on while the reader is in another view.
import { useLayoutEffect } from "react";
import { Store, useStore } from "../shell/store.js";
import { perform, type LongWork, type TaskState, type Work } from "./task.js";

let queue: Promise<unknown> = Promise.resolve();

export async function inTurn<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
  const earlier = queue;
  const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
  const turn = Promise.race([earlier, aborted]).then(() => {
    signal.throwIfAborted();
    return work();
  });
  queue = Promise.allSettled([earlier, turn]).then(() => undefined);
  return turn;
}

interface Place {
  title: string;
  /** The measurement shows its progress in this view, or in this part of it. */
  path: readonly string[];
}

const running = new Store<readonly Place[]>([]);
const shownPart = new Store<string | undefined>(undefined);

/** A view names the part that it shows, since many addresses can lead to one part. */
export function useShownPart(part: string | undefined): void {
  useLayoutEffect(() => {
    shownPart.set(part);
    return () => shownPart.set(undefined);
  }, [part]);
}

export function useMeasurementsElsewhere(view: string): Place[] {
  const here = [view, useStore(shownPart)];
  return useStore(running).filter(({ path }) => path.some((name, at) => name !== here[at]));
}

export class Measurement<Report> {
  readonly state = new Store<TaskState<void, Report>>({ status: "idle" });
  readonly #place: Place;
  #controller: AbortController | undefined;

  constructor(place: Place) {
    this.#place = place;
  }

  /** The reason reaches the work through its signal. */
  readonly cancel = (reason?: string): void => this.#controller?.abort(reason);

  start(work: Work<void, Report>): void {
    this.cancel();
    const controller = (this.#controller = new AbortController());
    this.#show({ status: "running" });
    void perform<void, Report>(
      (signal, report) => inTurn(signal, () => work(signal, report)),
      controller.signal,
      (state) => controller === this.#controller && this.#show(state),
    );
  }

  #show(state: TaskState<void, Report>): void {
    const others = running.get().filter((place) => place !== this.#place);
    if (state.status !== this.state.get().status) {
      running.set(state.status === "running" ? [...others, this.#place] : others);
    }
    this.state.set(state);
  }
}

export function useMeasurement<Report>(
  measurement: Measurement<Report>,
  work: Work<void, Report>,
): LongWork<void, Report> {
  const start = (): void => measurement.start(work);
  return { ...useStore(measurement.state), cancel: measurement.cancel, start, restart: start };
}
