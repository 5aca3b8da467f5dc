// What the issuer and the verifier have in common: they take clients until Ctrl-C.
import { once } from "node:events";
import { createServer } from "node:net";

/** @type {(party: import("attestlab").Party, port: number, options: import("attestlab").ServerOptions) => Promise<void>} */
export async function serve(party, port, options) {
  const runs = party.server(options);
  const server = createServer(async (socket) => {
    try {
      const { phases, rejection, proved, pseudonym } = await runs.accept(socket);
      if (rejection) console.log(`Rejected by the check "${rejection.failedCheck}".`);
      else if (!proved) console.log(`Done, with no proof: ${phases.join(", ")}.`);
      else console.log(`Accepted: ${phases.join(", ")}.${pseudonym ? ` Pseudonym ${pseudonym.slice(0, 16)}.` : ""}`);
    } catch (error) {
      console.log(`A client failed: ${error.message}`);
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stopped = once(process, "SIGINT");
  console.log(`The ${party.roles[0]} is on port ${server.address().port}.`);

  await stopped;
  server.close();
  await party.close();
}
