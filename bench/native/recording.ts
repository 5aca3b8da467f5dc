// No flow is written in C. So roles play in WebAssembly, and wasm/native/timed.c repeats their calls in bulk.
import { joinBytes, littleEndian } from "../../common/bytes.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import type { Reply } from "../../wasm/bindings/outcome.js";
import type { Player } from "../../workers/player.js";

/** Sends calls to the program, and gives its line for each. */
export type NativeProgram = (calls: Uint8Array[]) => Promise<string[]>;

export type NativeBuild = { program: string; compiler: string } | { reason: string };

const MOST_WAITING_BYTES = 1024 * 1024;
const NS_PER_MS = 1e6;

const encoder = new TextEncoder();

/** The checksum is FNV-1a, as in timed.c. */
function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

export class Recording {
  readonly #program: NativeProgram;
  readonly #table: Uint8Array | undefined;
  #calls: { bytes: Uint8Array; reply: Reply | undefined }[] = [];
  #waitingBytes = 0;
  #roles = 0;

  constructor(program: NativeProgram, table: Uint8Array | undefined) {
    this.#program = program;
    this.#table = table;
  }

  /** `player` must have been created from `setup`, and must answer at once. */
  record({ role, params, seed }: RoleSetup, player: Player): Player {
    const slot = this.#roles++;
    const table = this.#table ? [this.#table] : [];
    this.#add("c", slot, [encoder.encode(role), encoder.encode(params), seed, new Uint8Array(), ...table]);
    return {
      call: (step, inputs) => {
        const reply = player.call(step, inputs) as Reply;
        this.#add("s", slot, [encoder.encode(step), ...inputs], reply);
        return reply;
      },
    };
  }

  destroyRoles(): void {
    while (this.#roles > 0) this.#add("d", --this.#roles, []);
  }

  hasRoom(): boolean {
    return this.#waitingBytes < MOST_WAITING_BYTES;
  }

  /** Puts the native times in place of those in the replies, once it has seen the same bytes come out. */
  async replay(): Promise<void> {
    const calls = this.#calls.splice(0);
    this.#waitingBytes = 0;
    const lines = await this.#program(calls.map(({ bytes }) => bytes));
    for (const [at, { reply }] of calls.entries()) {
      const [status, sum, ...nanoseconds] = (lines[at] ?? "").split(" ").map(Number);
      const { outcome, spans = [] } = reply ?? {};
      const agrees = !outcome?.accepted || (sum === checksum(outcome.bytes) && nanoseconds.length === spans.length);
      if (status !== 0 || !agrees) throw new Error("the native build answered otherwise than WebAssembly");
      for (const [part, span] of spans.entries()) span.ms = (nanoseconds[part] ?? 0) / NS_PER_MS;
    }
  }

  #add(operation: string, slot: number, items: Uint8Array[], reply?: Reply): void {
    const request = joinBytes(...items.flatMap((item) => [littleEndian(item.length, 4), item]));
    const bytes = joinBytes(Uint8Array.of(operation.charCodeAt(0), slot), littleEndian(request.length, 4), request);
    this.#calls.push({ bytes, reply });
    this.#waitingBytes += bytes.length;
  }
}
