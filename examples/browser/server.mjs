// Serves the page, and is its issuer and its verifier: npx vite build && node server.mjs [PORT] [BUILT_PAGE]
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { Party } from "attestlab";
import sirv from "sirv";
import { WebSocketServer } from "ws";

const [port = 7004, page = fileURLToPath(new URL("dist", import.meta.url))] = process.argv.slice(2);
const party = await Party.open("ecc-daa", { as: "issuer,verifier" });
const runs = party.server({ admitAnyone: true });

const server = createServer(sirv(page)).listen(Number(port), "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${server.address().port}`;

// Any site may open a WebSocket to loopback, so only this page's are taken.
const sockets = new WebSocketServer({ server, maxPayload: 5_000_000, verifyClient: ({ origin }) => origin === url });
sockets.on("connection", async (socket) => {
  try {
    const { proved, phases } = await runs.accept(socket);
    console.log(`${proved ? "Accepted" : "Nothing proved"}: ${phases.join(", ")}.`);
  } catch (error) {
    console.log(`A client failed: ${error.message}`);
  }
});
console.log(`Open ${url}`);
