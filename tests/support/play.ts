import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { castRoles } from "../../dist/workers/cast.js";
import { recordRun } from "../../dist/workers/transcript.js";

/** A whole run in this thread. `coins` preloads generators by role, and `wrap` may stand between. */
export async function playOn(
  recorded,
  target,
  { seed = "test", coins = {}, wrap = (player) => player, ...options } = {},
) {
  const players = [];
  const cast = castRoles(target, seed, (setup) => {
    players.push(recorded.player({ ...setup, coins: coins[setup.role] }));
    return wrap(players.at(-1), setup.role);
  });
  try {
    return await recordRun(target, cast, localInputs(options), options);
  } finally {
    for (const player of players) player.stop();
  }
}

export const replacing = (index, bytes) => (_, at) => (at === index ? bytes : undefined);

export function caught(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("It did not throw.");
}
