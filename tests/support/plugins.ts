import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fromRoot } from "../../scripts/lib/paths.mjs";

/** The worked example of the manual. */
export const MY_SCHNORR = /^```ts\r?\n([^]*?)^```/m.exec(readFileSync(fromRoot("docs/guide/plugins.md"), "utf8"))[1];

/** Not a scheme: the least that has sets, rounds and a check. `changes` is source text that overrides its keys. */
export const echoPlugin = (name, changes = "") => `
  const echo = {
    card: ({ need }) => {
      let ready;
      return {
        start() { ready = true; },
        answer(nonce) {
          need(ready, "it has not started");
          return { name: "echo", fields: { nonce } };
        },
      };
    },
    reader: ({ random, check, need, params, part, show }) => {
      let sent;
      return {
        ask() {
          sent = random(params.bytes);
          show("nonce", sent);
          return { name: "nonce", fields: { nonce: sent } };
        },
        finish(echo) {
          part("Decoding");
          const expected = need(sent, "it has not asked").join();
          part("Comparison");
          check(echo.join() === expected, "same");
        },
      };
    },
  };
  export default {
    name: ${JSON.stringify(name)},
    family: "identification",
    implementation: "JavaScript",
    sets: { small: { bytes: 4, rounds: 2 }, large: { bytes: 16 } },
    oddsOfOneRound: ({ bytes }) => 2 ** (-8 * bytes),
    roles: echo,
    phases: [
      { name: "start", repeats: false, flow: ({ card }) => card.start() },
      {
        name: "identify",
        repeats: true,
        async flow({ card, reader }, { params }) {
          for (let round = 0; round < params.rounds; round++) await reader.finish(await card.answer(await reader.ask()));
        },
      },
    ],
    ${changes}
  };`;

export function writeInto(folder, name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
