// Honest runs with every role in this thread, for whoever times them from outside.
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs, Phase } from "../../schemes/shared/definition.js";
import type { Build } from "../../wasm/bindings/loader.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import { setupOf, startEngine } from "../../workers/cast.js";
import { Conductor, type Played } from "../../workers/conductor.js";
import type { Player } from "../../workers/player.js";

/** Gives each role an engine of its own in this thread, and plays the phases that happen once. It returns one use. */
export async function prepareUse(
  target: Target,
  build: Build,
  inputs: LocalInputs,
  seed?: string,
): Promise<() => Promise<Played>> {
  const players: Record<string, Player> = {};
  for (const role of target.scheme.roles)
    players[role] = new LocalRole(await startEngine(target, build), setupOf(target, role, seed));
  const conductor = new Conductor(players, inputs);
  const phasesThat = (recur: boolean): Phase[] =>
    target.phases.filter(({ repeats, onRequest }) => repeats === recur && !onRequest);
  await conductor.playHonestly(phasesThat(false));
  return () => conductor.playHonestly(phasesThat(true));
}
