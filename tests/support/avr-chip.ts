// A module's card as firmware for an ATmega1284P, and an emulated chip to run it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { avrInstruction, CPU } from "avr8js";
import { expect } from "vitest";
import { listModules, stageModule } from "../../scripts/core/modules.mjs";
import { fromRoot, ROOT } from "../../scripts/lib/paths.mjs";
import { findProgram } from "../../scripts/lib/process.mjs";
import { join, littleEndian } from "./bytes.ts";

export const compiler = findProgram("avr-gcc");

const [GPIOR1, GPIOR2] = [0x4a, 0x4b];
const RAM_BYTES = 16 * 1024;
const MOST_CYCLES = 1e9;
// Their tables do not fit the chip, so code/hash.h leaves them out there.
const OLDER_HASHES = /^#include ".*\/(fsb|fischer_stern|older)\.c"$/gm;

export function buildFirmware(moduleName) {
  const module = listModules().find(({ name }) => name === moduleName);
  const folder = `build/avr/${moduleName}`;
  const { unit, includes } = stageModule({ ...module, roots: [...module.roots, "tests/avr/firmware.c"] }, folder);
  writeFileSync(fromRoot(unit), readFileSync(fromRoot(unit), "utf8").replaceAll(OLDER_HASHES, ""));
  // As one program, the code for inspection drops out, and the limit on a stack frame holds for the rest.
  const warnings = ["-Wall", "-Wextra", "-Wstack-usage=768", "-Werror"];
  const flags = ["-mmcu=atmega1284p", "-std=gnu11", "-Os", "-fwhole-program", ...warnings];
  execFileSync(compiler, [...flags, ...includes, unit, "-o", `${folder}/card.elf`], { cwd: ROOT });
  execFileSync(findProgram("avr-objcopy"), ["-O", "binary", "card.elf", "card.bin"], { cwd: fromRoot(folder) });
  const flash = new Uint8Array(128 * 1024);
  flash.set(readFileSync(fromRoot(folder, "card.bin")));
  return new Uint16Array(flash.buffer);
}

/** Returns a function that sends a request, expects success, and gives the reply's message. */
export function emulate(flash) {
  const cpu = new CPU(flash, RAM_BYTES);
  let [input, output] = [[], []];
  cpu.readHooks[GPIOR1] = () => input.shift();
  cpu.writeHooks[GPIOR2] = (byte) => output.push(byte) > 0;
  return (...items) => {
    const request = join(...items.flatMap((item) => [littleEndian(item.length, 4), item]));
    [input, output] = [[...littleEndian(request.length, 2), ...request], []];
    while (!(output.length >= 3 + output[1] + 256 * output[2]) && cpu.cycles < MOST_CYCLES) avrInstruction(cpu);
    expect(output[0]).toBe(0);
    return Uint8Array.from(output.slice(3));
  };
}
