// Waits for one card. Start it first: node reader.mjs [PORT]
import { once } from "node:events";
import { createServer } from "node:net";
import { play } from "attestlab";

const server = createServer().listen(Number(process.argv[2] ?? 7001), "127.0.0.1");
await once(server, "listening");
console.log(`Waiting for a card on port ${server.address().port}.`);
const [socket] = await once(server, "connection");
server.close();

const { accepted, keyId } = await play("stern", { as: "reader", over: socket });
console.log(accepted ? `The card holds the key ${keyId}.` : "The card was rejected.");
