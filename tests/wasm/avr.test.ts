// The card's source on an 8-bit chip with a 16-bit int and 16 KB of RAM gives the same bytes.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { avrInstruction, CPU } from "avr8js";
import { expect, test } from "vitest";
import { listModules, stageModule } from "../../scripts/core/modules.mjs";
import { fromRoot, ROOT } from "../../scripts/lib/paths.mjs";
import { findProgram } from "../../scripts/lib/process.mjs";
import { Stage } from "../support/builds.ts";
import { counting, join, littleEndian, text } from "../support/bytes.ts";

const compiler = findProgram("avr-gcc");
const [GPIOR1, GPIOR2] = [0x4a, 0x4b];
const RAM_BYTES = 16 * 1024;
const MOST_CYCLES = 1e9;

function buildFirmware(scheme) {
  const module = listModules().find(({ name }) => name === scheme);
  const { unit, includes } = stageModule(
    { ...module, roots: [...module.roots, "tests/avr/firmware.c"] },
    "build/avr-codes",
  );
  const flags = [
    "-mmcu=atmega1284p",
    "-std=gnu11",
    "-Os",
    "-fwhole-program",
    "-Wall",
    "-Wextra",
    "-Wstack-usage=768",
    "-Werror",
  ];
  execFileSync(compiler, [...flags, ...includes, unit, "-o", "build/avr-codes/card.elf"], { cwd: ROOT });
  execFileSync(findProgram("avr-objcopy"), ["-O", "binary", "build/avr-codes/card.elf", "build/avr-codes/card.bin"], {
    cwd: ROOT,
  });
  const flash = new Uint8Array(128 * 1024);
  flash.set(readFileSync(fromRoot("build/avr-codes/card.bin")));
  return new Uint16Array(flash.buffer);
}

function emulate(flash) {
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

const threeRounds = [0, 1, 2].map((b) => ["respond", Uint8Array.of(b)]);
const fivePassRounds = [0, 1, 1].flatMap((b) => [
  ["blend", Uint8Array.of(77)],
  ["respond", Uint8Array.of(b)],
]);

// The paper's random binary matrix takes 18 KB, so that kind is tried on a shorter code.
test.skipIf(!compiler).each([
  ["stern", ["n=768 w=76 matrix=qc", "n=250 w=25 matrix=random"], threeRounds],
  ["veron", ["n=768 w=76 matrix=qd"], threeRounds],
  ["cve", ["n=144 w=55 m=8 matrix=random"], fivePassRounds],
])("the %s card on an ATmega1284P", async (scheme, codes, rounds) => {
  const flash = buildFirmware(scheme);
  const stage = await Stage.open(scheme);
  for (const code of codes) {
    const [params, seed] = [`${code} hashBytes=20 rounds=3 label=avr`, counting(32)];
    const [chip, reference] = [emulate(flash), stage.player({ role: "card", params, seed })];
    chip(text("card"), text(params), seed, new Uint8Array());
    for (const [step, ...inputs] of [["generateKey"], ["commit"], ...rounds]) {
      expect(chip(text(step), ...inputs)).toEqual(reference.step(step, ...inputs).bytes);
    }
  }
});
