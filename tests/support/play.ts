import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { quoteInput } from "../../dist/workers/boot-state.js";
import { castRoles } from "../../dist/workers/cast.js";
import { recordRun } from "../../dist/workers/transcript.js";

/** A whole run in this thread. `coins` preloads generators by role, and `wrap` may stand between. */
export async function playOn(
  recorded,
  target,
  { seed = "test", coins = {}, wrap = (player) => player, quote = undefined, ...options } = {},
) {
  const players = [];
  const cast = castRoles(target, seed, (setup) => {
    players.push(recorded.player({ ...setup, coins: coins[setup.role] }));
    return wrap(players.at(-1), setup.role);
  });
  try {
    return await recordRun(target, cast, { ...localInputs(options), quote }, options);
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

/** The software TPM's registers hold these values. */
export const ZEROS = { 0: "00".repeat(32), 7: "00".repeat(32) };
export const QUOTE_OF_ZEROS = quoteInput([0, 7], ZEROS);
