// A Cortex-M0+ on rp2040js.
import { Chip, type ChipReply } from "../chip.js";
import { Bus, CONTACT, FLASH_START } from "./bus.js";

/** These are the upper bytes of PUSH with LR and POP with PC. */
const [PUSH_WITH_LINK, POP_AND_RETURN] = [0xb5, 0xbd];

const PROGRAM_COUNTER = 15;

export class CortexM0 extends Chip {
  static readonly MOST_RAM_BYTES = 64 * 1024 * 1024;

  readonly name = "cortex-m0";
  readonly numberBytes = 4;
  readonly writtenFlashBytes = 0;
  protected readonly mostCycles = 2e11;

  protected readonly bus: Bus;
  readonly #image: Uint8Array;
  #peakRamBytes = 0;

  /** An image starts with the core's vectors: the first stack pointer, which is moved to this RAM's end, and the entry. */
  constructor(image: Uint8Array, ramBytes = CortexM0.MOST_RAM_BYTES) {
    super();
    this.#image = image;
    this.bus = new Bus(image, ramBytes, {
      read: () => this.nextInput(),
      write: (contact, value) => this.takeContact(contact, value),
    });
    const { core, ramEnd } = this.bus;
    core.SP = ramEnd;
    core.PC = this.bus.readUint32(FLASH_START + 4) & ~1;
  }

  get cycles(): number {
    return this.bus.core.cycles;
  }

  peakRamBytes(): number {
    return this.#peakRamBytes;
  }

  override exchange(request: Uint8Array<ArrayBuffer>): ChipReply {
    const reply = super.exchange(request);
    const footprint = this.bus.takeFootprint();
    this.#peakRamBytes = Math.max(this.#peakRamBytes, footprint.ramBytes);
    return { ...reply, footprint };
  }

  /** The marks of secrets are for the test of constant time. */
  protected takeContact(contact: number, value: number): void {
    if (contact === CONTACT.byte) this.takeOutput(value);
    if (contact === CONTACT.signal) this.takeSignal(value);
  }

  /** Arm's table counts LR and PC among the registers of a push or a pop, and rp2040js does not. */
  protected execute(instructions: number): void {
    const [{ core }, image] = [this.bus, this.#image];
    for (let left = instructions; left > 0 && !this.isDone; left--) {
      const kind = image[(core.registers[PROGRAM_COUNTER] ?? 0) - FLASH_START + 1];
      if (kind === PUSH_WITH_LINK || kind === POP_AND_RETURN) core.cycles++;
      core.executeInstruction();
    }
  }
}
