// TPMs for the tests: a private swtpm, and sockets that stand in front of one or in its place.
import { createServer } from "node:net";
import { join } from "node:path";
import { socketLink } from "../../dist/node/tpm/link.js";
import { Swtpm } from "../../dist/node/tpm/swtpm.js";
import { findProgram } from "../../scripts/lib/process.mjs";
import { bigEndian, fromHex, join as joinBytes } from "./bytes.ts";
import { scratchFolder } from "./child.ts";

export const SWTPM = findProgram("swtpm");
export const CODES = { createPrimary: 0x131, sign: 0x15d, flush: 0x165, commit: 0x18b };

export const errorResponse = (code) => joinBytes(fromHex("80010000000a"), bigEndian(code, 4));

export async function startSwtpm() {
  const swtpm = new Swtpm();
  await swtpm.waitUntilReady(60_000);
  const send = async (command) =>
    (await socketLink(swtpm.socket).exchange(command, AbortSignal.timeout(60_000))).response;
  const countHandles = async (type) =>
    (await send(fromHex(`8001000000160000017a00000001${type}00000000000010`))).readUInt32BE(15);
  return {
    path: swtpm.socket,
    send,
    /** Transient and persistent objects together. */
    countObjects: async () => (await countHandles("80")) + (await countHandles("81")),
    stop: () => swtpm.stop(),
  };
}

/** Runs `work` with a socket on which `answer(command, code, socket)` replies, or stays silent with undefined. */
export async function withSocket(answer, work) {
  const folder = scratchFolder();
  const path = join(folder.path, "tpm");
  const server = createServer((socket) => {
    socket.on("error", () => {});
    socket.on("data", async (command) => {
      const response = await answer(command, command.readUInt32BE(6), socket);
      if (response) socket.write(response);
    });
  });
  await new Promise((resolve) => server.listen(path, resolve));
  try {
    return await work(path);
  } finally {
    server.close();
    folder.remove();
  }
}
