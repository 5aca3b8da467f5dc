// Carries commands to the device at descriptor 3. Linux's driver blocks a read until the TPM answers, even with
// O_NONBLOCK, and Node cannot exit while any of its threads is blocked. A process of its own can be killed.
import { readSync, writeSync } from "node:fs";
import { isWhole, MAX_RESPONSE_BYTES } from "./response.js";

const DEVICE = 3;

export type DeviceReply = { response: Uint8Array; ms: number } | { message: string; code: string | undefined };

function exchange(command: Uint8Array): DeviceReply {
  const buffer = Buffer.alloc(MAX_RESPONSE_BYTES);
  const start = performance.now();
  try {
    writeSync(DEVICE, command);
    for (let length = 0, added; (added = readSync(DEVICE, buffer.subarray(length))) > 0;) {
      const response = buffer.subarray(0, (length += added));
      if (isWhole(response)) return { response, ms: performance.now() - start };
    }
    throw new Error("it gave no response");
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { message, code };
  }
}

// Ctrl-C reaches this process too, and its parent still has a key to flush.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
process.on("message", (command: Uint8Array) => process.send?.(exchange(command)));
