import { expect } from "vitest";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { castRoles, startEngine } from "../../dist/workers/cast.js";
import { ChipPlayer } from "../../dist/workers/chips/chip-player.js";
import { loadFirmware } from "../../dist/workers/chips/firmware.js";
import { recordRun } from "../../dist/workers/transcript.js";

/** Plays the firmware's role in WebAssembly and on the chip that `start` makes, and compares every step. */
export async function playOnChip(target, device, start, { seed = "chip", inputs = {}, afterStep } = {}) {
  const [{ image, role, table }, engine] = [await loadFirmware(target, device), await startEngine(target, "simd")];
  const chip = start(image);
  const players = castRoles(target, seed, (setup) => {
    const reference = new LocalRole(engine, setup);
    if (setup.role !== role) return reference;
    const player = new ChipPlayer(chip, setup, table);
    return {
      call(step, given) {
        const [expected, reply] = [reference.call(step, given), player.call(step, given)];
        expect(reply.outcome).toEqual(expected.outcome);
        expect(reply.spans.map(({ name }) => name)).toEqual(expected.spans.map(({ name }) => name));
        afterStep?.(step, chip);
        return reply;
      },
    };
  });
  return { chip, players, transcript: await recordRun(target, players, localInputs(inputs)) };
}

/** The first four of these point r7 at the contacts and r6 at RAM. The next two signal the start of work. */
const OPENING = [0x2730, 0x063f, 0x2620, 0x0636, 0x2501, 0x607d];
const CLOSING = [0x2502, 0x607d, 0x2505, 0x607d];

/** An image for the Cortex-M0+ that runs these Thumb instructions as its one request. They must keep r7. */
export function thumbImage(instructions) {
  const vectors = Uint32Array.of(0, 0x10000009);
  const code = Uint16Array.from([...OPENING, ...instructions, ...CLOSING]);
  return new Uint8Array(Buffer.concat([vectors, code].map(({ buffer }) => Buffer.from(buffer))));
}
