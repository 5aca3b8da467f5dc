// Stands in for the other side of a run, or between the two sides.
import { MessageChannel } from "node:worker_threads";
import { frame, PATIENT, readFrames, settled } from "./sides.ts";

/** Gives a side these bytes and then hangs up. Returns its result, and the frames that it sent. */
export async function playAgainst(side, bytes, options = {}) {
  const sent = [];
  const over = {
    readable: new Blob(bytes).stream(),
    writable: new WritableStream({ write: (part) => void sent.push(part) }),
  };
  const result = await settled(side.accept ? side.accept(over) : side.play(over, { ...PATIENT, ...options }));
  await new Promise(setImmediate);
  return { result, frames: readFrames(sent) };
}

/** Plays a run, and lets `alter` see and replace each piece that the prover sends. */
export function relayed(judge, prover, alter, options = {}) {
  const [near, far] = [new MessageChannel(), new MessageChannel()];
  let relaying = Promise.resolve();
  const pass = async (bytes) => far.port2.postMessage(new Uint8Array(await alter(Buffer.from(bytes))));
  near.port2.on("message", (bytes) => (relaying = relaying.then(() => pass(bytes))));
  far.port2.on("message", (bytes) => near.port2.postMessage(bytes));
  const own = { ...PATIENT, ...options };
  const judging = judge.accept ? judge.accept(far.port1) : judge.play(far.port1, own);
  return Promise.all([judging, prover.play(near.port1, own)].map(settled));
}

export const message = (from, to, { name, hex }) =>
  frame(2, Buffer.concat([Buffer.from(`${from}\0${to}\0${name}\0`), Buffer.from(hex, "hex")]));
export const messagesIn = (frames) => frames.filter(({ type }) => type === 2).map(({ name }) => name);
