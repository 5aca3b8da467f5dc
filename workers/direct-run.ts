// Honest runs with every role in the caller's thread, for timing from outside.
import type { LocalInputs } from "../schemes/definition.js";
import type { Target } from "../schemes/targets.js";
import type { Build } from "../wasm/bindings/loader.js";
import { castRoles } from "./cast.js";
import { Conductor, type Delivery } from "./conductor.js";
import { startEngine } from "./engine.js";
import { DirectPlayer } from "./player.js";

interface DirectOptions {
  build: Build;
  inputs: LocalInputs;
  seed?: string;
  onMessage?: (delivery: Delivery) => void;
}

/** Plays the phases that happen once, and returns a function that plays those that recur. A rejection throws. */
export async function prepareDirectUse(target: Target, options: DirectOptions): Promise<() => Promise<void>> {
  const { build, inputs, seed, onMessage } = options;
  const players: Record<string, DirectPlayer> = {};
  for (const setup of Object.values(castRoles(target, seed, (own) => own))) {
    players[setup.role] = new DirectPlayer(await startEngine(target, build), setup);
  }
  const conductor = new Conductor(players, inputs, {
    onMessage(delivery) {
      onMessage?.(delivery);
      return delivery.bytes;
    },
    onStep: () => undefined,
  });

  async function play(repeating: boolean): Promise<void> {
    for (const phase of target.phases.filter(({ repeats, onRequest }) => repeats === repeating && !onRequest)) {
      const rejection = await conductor.play(phase);
      if (rejection) throw new Error(`An honest run of ${target.name} failed the check "${rejection.failedCheck}".`);
    }
  }
  await play(false);
  return () => play(true);
}
