// Makes a key and proves that it holds it: node card.mjs [PORT]
import { connect } from "node:net";
import { play } from "attestlab";

const socket = connect(Number(process.argv[2] ?? 7001), "127.0.0.1");
const { accepted, keyId } = await play("stern", { as: "card", over: socket });
console.log(accepted ? `The reader accepted the key ${keyId}.` : "The reader rejected the card.");
