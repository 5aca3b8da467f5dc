import { moduleNameOf, RecordedCore } from "../../support/builds.ts";
import { counting } from "../../support/bytes.ts";
import { playOn } from "../../support/play.ts";

/** Plays a run. `live` then starts a role, such as from the state that the run left it in, and adds its calls to `lives`. */
export async function afterRun(target) {
  const recorded = await RecordedCore.open(moduleNameOf(target));
  const states = {};
  const wrap = (player, role) => ({ call: (...call) => [player.call(...call), (states[role] = player.save())][0] });
  const { messages } = await playOn(recorded, target, { wrap });
  const sent = (wanted) => messages.find(({ name }) => name === wanted).bytes;

  const lives = [];
  function live(role, state?, params = "") {
    const life = { role, params, seed: counting(32), state, calls: [] };
    const player = recorded.player(life);
    lives.push(life);
    const take = (name, ...inputs) => (life.calls.push([name, inputs]), player.step(name, ...inputs));
    return { take, step: (...call) => take(...call).bytes, save: player.save };
  }
  return { states, sent, live, lives };
}
