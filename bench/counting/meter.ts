// Rewrites a module so that it counts its own instructions: each basic block first adds its cost to a global.
import { viewBytes, type Bytes } from "../../common/bytes.js";
import { AttestlabError, messageOf, refuseArgument } from "../../common/errors.js";
import { checkFileSize, type LimitedFile } from "../../common/user-file.js";
import { isWasm } from "../../wasm/bindings/loader.js";
import { METER_EXPORT } from "../../wasm/bindings/probes.js";
import { leb128, Reader, Writer } from "./binary.js";
import { readInstruction, skipType, unsupported } from "./instructions.js";

export const WASM_FILE: LimitedFile = { noun: "module", limitBytes: 32 * 1024 * 1024 };

const HEADER_BYTES = 8;
const SECTION = { import: 2, table: 4, memory: 5, global: 6, export: 7, code: 10 };
const KIND = { table: 1, memory: 2, global: 3, tag: 4 };
const LIMITS = { hasMost: 1, is64Bit: 4 };

/** The sections with these ids follow the exports. */
const AFTER_EXPORTS = [8, 9, 10, 11, 12];

const OP = {
  end: 0x0b,
  select: 0x1b,
  i32Add: 0x6a,
  get: 0x23,
  set: 0x24,
  i32Const: 0x41,
  i64Const: 0x42,
  i64Add: 0x7c,
  i64FromU32: 0xad,
};
const [I32, I64, MUTABLE] = [0x7f, 0x7e, 1];

/** The count comes first, and then places to hold a length and a result. They are added last, so that no index moves. */
const GLOBALS = [
  [I64, MUTABLE, OP.i64Const, 0, OP.end],
  [I32, MUTABLE, OP.i32Const, 0, OP.end],
  [I32, MUTABLE, OP.i32Const, 0, OP.end],
];

interface Section {
  id: number;
  content: Uint8Array;
}

function readSections(bytes: Uint8Array): Section[] {
  const reader = new Reader(bytes.subarray(HEADER_BYTES));
  const sections = [];
  while (!reader.isDone) sections.push({ id: reader.byte(), content: reader.sized() });
  return sections;
}

/** Calls `readItem` for each item of a section, and gives its answers. */
function itemsOf<Item>(sections: Section[], id: number, readItem: (reader: Reader) => Item): Item[] {
  const reader = new Reader(sections.find((section) => section.id === id)?.content ?? Uint8Array.of(0));
  return Array.from({ length: reader.number() }, () => readItem(reader));
}

function skipLimits(reader: Reader): void {
  const flags = reader.number();
  if (flags & LIMITS.is64Bit) unsupported("64-bit addresses");
  reader.number();
  if (flags & LIMITS.hasMost) reader.number();
}

function readImportKind(reader: Reader): number {
  reader.sized();
  reader.sized();
  const kind = reader.byte();
  if (kind === KIND.tag) unsupported("exceptions");
  if (kind === KIND.table || kind === KIND.global) skipType(reader);
  if (kind === KIND.table || kind === KIND.memory) skipLimits(reader);
  else reader.number();
  return kind;
}

/** Adds items to a section, which is first made if the module lacks it. `later` are the ids that must follow it. */
function append(sections: Section[], id: number, later: number[], items: number[][]): void {
  let section = sections.find((own) => own.id === id);
  if (!section) {
    const next = sections.findIndex((own) => later.includes(own.id));
    section = { id, content: Uint8Array.of(0) };
    sections.splice(next < 0 ? sections.length : next, 0, section);
  }
  const reader = new Reader(section.content);
  const count = leb128(reader.number() + items.length);
  section.content = new Writer().add(count).add(reader.rest()).add(items.flat()).finish();
}

function meterFunction(body: Uint8Array, firstGlobal: number): Uint8Array {
  const [count, length, result] = [leb128(firstGlobal), leb128(firstGlobal + 1), leb128(firstGlobal + 2)];
  const charge = (amount: number[]): number[] => [OP.get, ...count, ...amount, OP.i64Add, OP.set, ...count];
  // A growth that fails gives -1, which is the only result that makes this 0.
  const hasGrown = [OP.get, ...result, OP.i32Const, 1, OP.i32Add];
  const grownBy = [OP.get, ...length, OP.i32Const, 0, ...hasGrown, OP.select, OP.i64FromU32];
  const afterwards = {
    always: charge([OP.get, ...length, OP.i64FromU32]),
    "if it succeeds": [OP.set, ...result, ...charge(grownBy), OP.get, ...result],
  };
  const code = new Reader(body);
  for (let groups = code.number(); groups > 0; groups--) {
    code.number();
    skipType(code);
  }
  const metered = new Writer().add(body.subarray(0, code.at));
  // Entering the function costs 1.
  for (let cost = 1, start = code.at; !code.isDone;) {
    const before = code.at;
    const instruction = readInstruction(code);
    cost += instruction.cost;
    if (!instruction.endsBlock && !instruction.costsItsLength) continue;
    if (cost > 0) metered.add(charge([OP.i64Const, ...leb128(cost)]));
    metered.add(body.subarray(start, before));
    if (instruction.costsItsLength) metered.add([OP.set, ...length, OP.get, ...length]);
    metered.add(body.subarray(before, code.at));
    if (instruction.costsItsLength) metered.add(afterwards[instruction.costsItsLength]);
    [cost, start] = [0, code.at];
  }
  return metered.finish();
}

function rewrite(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  if (!isWasm(bytes)) throw new Error("it is not WebAssembly in the binary format");
  if (!WebAssembly.validate(bytes.slice())) throw new Error("it is damaged, or uses a feature that this engine lacks");
  const sections = readSections(bytes);
  const exportNames = itemsOf(sections, SECTION.export, (reader) => [reader.sized(), reader.byte(), reader.number()]);
  if (exportNames.some(([name]) => new TextDecoder().decode(name as Uint8Array) === METER_EXPORT)) {
    throw new Error("it has a meter already");
  }
  itemsOf(sections, SECTION.memory, skipLimits);
  itemsOf(sections, SECTION.table, (reader) => [skipType(reader), skipLimits(reader)]);
  const imported = itemsOf(sections, SECTION.import, readImportKind).filter((kind) => kind === KIND.global);
  const firstGlobal = imported.length + itemsOf(sections, SECTION.global, () => undefined).length;

  const name = [METER_EXPORT.length, ...new TextEncoder().encode(METER_EXPORT)];
  append(sections, SECTION.global, [SECTION.export, ...AFTER_EXPORTS], GLOBALS);
  append(sections, SECTION.export, AFTER_EXPORTS, [[...name, KIND.global, ...leb128(firstGlobal)]]);
  const bodies = itemsOf(sections, SECTION.code, (reader) => meterFunction(reader.sized(), firstGlobal));
  const code = bodies.reduce((all, body) => all.addSized(body), new Writer().add(leb128(bodies.length))).finish();

  const module = new Writer().add(bytes.subarray(0, HEADER_BYTES));
  for (const { id, content } of sections) module.add([id]).addSized(id === SECTION.code ? code : content);
  return module.finish();
}

/** Gives a module that does the same, and counts its instructions. `name` is what an error calls it. */
export function meterWasm(wasm: Bytes, name = "module"): Uint8Array<ArrayBuffer> {
  const bytes = viewBytes(wasm, "The module");
  checkFileSize(WASM_FILE, name, bytes.length);
  try {
    return rewrite(bytes);
  } catch (cause) {
    throw new AttestlabError("BAD_FILE", `Cannot meter "${name}": ${messageOf(cause)}.`, { cause });
  }
}

/** Says how many instructions an instance of a metered module has run since it started. */
export function instructionsOf(instance: { exports: Record<string, unknown> }): number {
  const meter = instance?.exports?.[METER_EXPORT];
  if (meter instanceof WebAssembly.Global) return Number(meter.value);
  return refuseArgument("instructionsOf takes an instance of a module that meterWasm gave.");
}
