import type { Target } from "../../schemes/catalog/targets.js";
import { RemoteWorker, withWorkers } from "../../workers/remote.js";
import type { WorkerScript } from "../../workers/threads/thread.js";
import type { ViewState } from "../shell/address.js";
import type { AttackService } from "./attack-worker.js";

const ATTACK_WORKER: WorkerScript = {
  file: "",
  base: "", // it never runs in Node
  inBrowser: (name) => new Worker(new URL("./attack-worker.js", import.meta.url), { type: "module", name }),
};

/** Gives `work` a worker for attacks, and ends that afterwards or on an abort. */
export function withAttacker<T>(
  signal: AbortSignal,
  work: (attacker: RemoteWorker<AttackService>) => Promise<T>,
): Promise<T> {
  return withWorkers(signal, (register) => work(register(new RemoteWorker<AttackService>(ATTACK_WORKER, "attacker"))));
}

/** Each part of Break it is given these, in the view and in a lesson alike. */
export interface AttackProps {
  target: Target;
  seed: string;
  state: ViewState;
}
