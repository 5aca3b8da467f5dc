// What the meter must know of each instruction: its length, its cost and where control goes. The costs are those of
// wasmtime's fuel, so that another program can check a count.
import type { Reader } from "./binary.js";

export interface Instruction {
  cost: number;
  /** The next instruction may run more or less often than this one. A call may never return. */
  endsBlock: boolean;
  /** The operand on top of the stack may be a number of bytes, elements or pages. Each then costs 1 more. */
  costsItsLength?: "always" | "if it succeeds";
}

const PLAIN: Instruction = { cost: 1, endsBlock: false };
const FREE: Instruction = { ...PLAIN, cost: 0 };
const JUMP: Instruction = { ...PLAIN, endsBlock: true };
const FREE_JUMP: Instruction = { ...JUMP, cost: 0 };
const BULK: Instruction = { ...PLAIN, costsItsLength: "always" };
const GROWTH: Instruction = { ...PLAIN, costsItsLength: "if it succeeds" };

type Operands = (code: Reader) => unknown;
type Form = [first: number, last: number, instruction: Instruction, ...operands: Operands[]];

export function unsupported(feature: string): never {
  throw new Error(`it uses ${feature}, which the meter does not know`);
}

const index: Operands = (code) => code.number();
const bytes =
  (count: number): Operands =>
  (code) =>
    (code.at += count);
const list =
  (item: Operands): Operands =>
  (code) => {
    for (let left = code.number(); left > 0; left--) item(code);
  };

const TYPED_REFERENCES = [0x63, 0x64];

/** Passes over a value's type, or a block's. */
export function skipType(code: Reader): void {
  if (TYPED_REFERENCES.includes(code.bytes[code.at] ?? 0)) unsupported("typed references");
  code.number();
}

const NAMES_A_MEMORY = 0x40;

function address(code: Reader): void {
  if (code.number() & NAMES_A_MEMORY) code.number();
  code.number();
}

function byOpcode(forms: Form[]): Form[] {
  const table: Form[] = [];
  for (const form of forms) for (let opcode = form[0]; opcode <= form[1]; opcode++) table[opcode] = form;
  return table;
}

const ONE_BYTE = byOpcode([
  [0x00, 0x00, FREE_JUMP], // unreachable
  [0x01, 0x01, FREE], // nop
  [0x02, 0x02, FREE, skipType], // block
  [0x03, 0x03, FREE_JUMP, skipType], // loop
  [0x04, 0x04, JUMP, skipType], // if
  [0x05, 0x05, FREE_JUMP], // else
  [0x0b, 0x0b, FREE_JUMP], // end
  [0x0c, 0x0d, JUMP, index], // br, br_if
  [0x0e, 0x0e, JUMP, list(index), index], // br_table
  [0x0f, 0x0f, FREE_JUMP], // return
  [0x10, 0x10, JUMP, index], // call
  [0x11, 0x11, JUMP, index, index], // call_indirect
  [0x12, 0x12, JUMP, index], // return_call
  [0x13, 0x13, JUMP, index, index], // return_call_indirect
  [0x1a, 0x1a, FREE], // drop
  [0x1b, 0x1b, PLAIN], // select
  [0x1c, 0x1c, PLAIN, list(skipType)], // select with a type
  [0x20, 0x26, PLAIN, index], // locals, globals and a table's elements
  [0x28, 0x3e, PLAIN, address], // loads and stores
  [0x3f, 0x3f, PLAIN, index], // memory.size
  [0x40, 0x40, GROWTH, index], // memory.grow
  [0x41, 0x42, PLAIN, index], // integer constants
  [0x43, 0x43, PLAIN, bytes(4)], // f32.const
  [0x44, 0x44, PLAIN, bytes(8)], // f64.const
  [0x45, 0xc4, PLAIN], // arithmetic
  [0xd0, 0xd0, PLAIN, index], // ref.null
  [0xd1, 0xd1, PLAIN], // ref.is_null
  [0xd2, 0xd2, PLAIN, index], // ref.func
]);

const PREFIXED: Record<number, Form[]> = {
  0xfc: byOpcode([
    [0, 7, PLAIN], // saturating conversions
    [8, 8, BULK, index, index], // memory.init
    [9, 9, PLAIN, index], // data.drop
    [10, 10, BULK, index, index], // memory.copy
    [11, 11, BULK, index], // memory.fill
    [12, 12, BULK, index, index], // table.init
    [13, 13, PLAIN, index], // elem.drop
    [14, 14, BULK, index, index], // table.copy
    [15, 15, GROWTH, index], // table.grow
    [16, 16, PLAIN, index], // table.size
    [17, 17, BULK, index], // table.fill
  ]),
  0xfd: byOpcode([
    [0, 11, PLAIN, address], // vector loads and stores
    [12, 13, PLAIN, bytes(16)], // v128.const, i8x16.shuffle
    [14, 20, PLAIN], // swizzle and splats
    [21, 34, PLAIN, bytes(1)], // one lane
    [35, 83, PLAIN], // comparisons and logic
    [84, 91, PLAIN, address, bytes(1)], // loads and stores of one lane
    [92, 93, PLAIN, address], // loads that fill with zeros
    [94, 275, PLAIN], // arithmetic, the relaxed kind too
  ]),
};

const EXCEPTIONS = [0x06, 0x07, 0x08, 0x09, 0x0a, 0x18, 0x19, 0x1f];
const PROPOSALS: Record<number, string> = { 0xfb: "garbage collection", 0xfe: "threads" };

export function readInstruction(code: Reader): Instruction {
  const opcode = code.byte();
  const form = ONE_BYTE[opcode] ?? PREFIXED[opcode]?.[code.number()];
  if (!form) {
    const proposal = EXCEPTIONS.includes(opcode) ? "exceptions" : PROPOSALS[opcode];
    unsupported(proposal ?? `an instruction that starts with 0x${opcode.toString(16)}`);
  }
  const [, , instruction, ...operands] = form;
  for (const skip of operands) skip(code);
  return instruction;
}
