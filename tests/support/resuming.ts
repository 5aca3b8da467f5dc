// Hundreds of runs cannot each repeat a phase that is too slow even to sample. For a target with such a phase,
// every role restarts from its saved state at each phase. A reply then depends only on that state and the calls
// since, so it is remembered, and a role really runs only once it is asked something new.
import { localInputs } from "../../dist/schemes/local-inputs.js";
import { castRoles } from "../../dist/workers/cast.js";
import { recordRun } from "../../dist/workers/transcript.js";
import { digestOf } from "../../scripts/test/cache.mjs";
import { playOn } from "./play.ts";

const remembered = new Map();

class ResumingPlayer {
  #stage;
  #origin;
  #history;
  #calls = [];
  #live;

  constructor(stage) {
    this.#stage = stage;
  }

  restart(setup) {
    const state = this.#calls.length > 0 ? this.#savedState() : this.#origin?.state;
    const { name, build } = this.#stage;
    this.stop();
    this.#origin = { ...setup, state };
    this.#history = digestOf([name, build.label, setup.role, setup.params, setup.seed, state ?? ""]);
    this.#calls = [];
  }

  /** The set-up and the state that it restarted from, if it has had no call since. */
  restartedFrom() {
    return this.#calls.length === 0 ? this.#origin : undefined;
  }

  call(step, inputs) {
    this.#history = digestOf([this.#history, step, ...inputs]);
    if (this.#live || !remembered.has(this.#history)) remembered.set(this.#history, this.#awake().call(step, inputs));
    this.#calls.push([step, inputs]);
    return remembered.get(this.#history);
  }

  stop() {
    this.#live?.stop();
    this.#live = undefined;
  }

  #savedState() {
    const key = `${this.#history} saved`;
    if (!remembered.has(key)) remembered.set(key, this.#awake().save());
    return remembered.get(key);
  }

  #awake() {
    if (!this.#live) {
      this.#live = this.#stage.player(this.#origin);
      for (const [step, inputs] of this.#calls) this.#live.call(step, inputs);
    }
    return this.#live;
  }
}

/** Like playOn, which it is unless the target has a phase that is timed once. */
export async function playThriftily(stage, target, options = {}) {
  if (!target.phases.some(({ timedOnce }) => timedOnce)) return playOn(stage, target, options);
  const { seed = "test", wrap = (player) => player } = options;
  const players = castRoles(target, seed, () => new ResumingPlayer(stage));
  const phases = target.phases.map((phase) => ({
    ...phase,
    flow(actors, context) {
      castRoles(target, `${seed} ${phase.name}`, (setup) => {
        // A verifier's state never holds its open nonce.
        if (!context.previous || setup.role !== "verifier") players[setup.role].restart(setup);
      });
      return phase.flow(actors, context);
    },
  }));
  const cast = castRoles(target, seed, ({ role }) => wrap(players[role], role));
  try {
    return await recordRun({ ...target, phases }, cast, localInputs(options), options);
  } finally {
    for (const player of Object.values(players)) player.stop();
  }
}
