// What the slots of a round hold in each scheme, and how a reply lets the reader rebuild those that it opens.
import type { RoleTools } from "../../shared/script/role.js";
import { SEED_BYTES } from "../sets.js";
import { add, pack, unpack, weightOf, type Vector } from "./field.js";
import { codewordOf, syndromeOf, type PublicKey, type SecretKey } from "./keys.js";
import type { Round, System } from "./round.js";

/** A received message, which is read from the front and checked in the same order as in the core. */
export class Incoming {
  readonly check: RoleTools["check"];
  #rest: Uint8Array;

  constructor(message: Uint8Array, check: RoleTools["check"]) {
    this.#rest = message;
    this.check = check;
  }

  bytes(length: number): Uint8Array {
    this.check(length <= this.#rest.length, "length");
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  /** Reads `length` elements of `bits` bits each. */
  vector(length: number, bits: number): Vector {
    const used = (length * bits) % 8;
    const packed = this.bytes(Math.ceil((length * bits) / 8));
    this.check(used === 0 || packed.at(-1)! >> used === 0, "padding");
    return unpack(packed, length, bits);
  }

  end(): void {
    this.check(this.#rest.length === 0, "length");
  }
}

type Content = Uint8Array[];

export interface FilledRound {
  contents: Content[];
  /** The challenge b is the index of its reply. */
  replies: (() => Record<string, Uint8Array>)[];
  /** A scheme with five passes answers the first challenge with this β. */
  blend?(alpha: number): Vector;
}

/** The reader has sent b and α in this round, and received β. */
export interface Asked {
  b: number;
  alpha: number;
  beta: Vector;
}

export interface Protocol {
  /** The challenge b has as many values, and leaves the slot `slots - 1 - b` closed. */
  slots: 2 | 3;
  usesGenerator: boolean;
  fill(system: System, key: SecretKey, round: Round, ps: Uint8Array, ms: Uint8Array): FilledRound;
  /** The contents of the opened slots, in order. */
  rebuild(system: System, key: PublicKey, round: Round, asked: Asked, reply: Incoming): Content[];
}

const bits = (vector: Vector): Uint8Array => pack(vector, 1);

function readLight({ n, w }: System, reply: Incoming): Vector {
  const vector = reply.vector(n, 1);
  reply.check(weightOf(vector) === w, "weight");
  return vector;
}

/** Stern (1993). With a mask v and u = σ⁻¹(v), the slots hold σ and Hu; v; and v + σ(s). */
const stern: Protocol = {
  slots: 3,
  usesGenerator: false,
  fill({ n }, { matrix, s }, round, ps, ms) {
    const sigma = round.isometry(ps);
    const v = round.mask(ms, n);
    const [u, t] = [sigma.undo(v), sigma.apply(s)];
    return {
      contents: [[ps, bits(syndromeOf(matrix, u))], [bits(v)], [bits(add(v, t))]],
      replies: [() => ({ ps, ms }), () => ({ ps, z: bits(add(u, s)) }), () => ({ ms, t: bits(t) })],
    };
  },
  rebuild(system, { matrix, y }, round, { b }, reply) {
    const seed = reply.bytes(SEED_BYTES);
    if (b === 2) {
      const v = round.mask(seed, system.n);
      return [[bits(v)], [bits(add(v, readLight(system, reply)))]];
    }
    const sigma = round.isometry(seed);
    if (b === 1) {
      const z = reply.vector(system.n, 1);
      return [[seed, bits(add(syndromeOf(matrix, z), y))], [bits(sigma.apply(z))]];
    }
    const v = round.mask(reply.bytes(SEED_BYTES), system.n);
    return [[seed, bits(syndromeOf(matrix, sigma.undo(v)))], [bits(v)]];
  },
};

/** Véron (1996). With a mask u of k bits, the slots hold σ; σ(uG + y); and c = σ((u + a)G). */
const veron: Protocol = {
  slots: 3,
  usesGenerator: true,
  fill({ k }, { matrix, s, y }, round, ps, ms) {
    const sigma = round.isometry(ps);
    // G starts with the identity, so a is the first k bits of y + s.
    const z = add(round.mask(ms, k), add(y, s));
    const [c, t] = [sigma.apply(codewordOf(matrix, z)), sigma.apply(s)];
    return {
      contents: [[ps], [bits(add(c, t))], [bits(c)]],
      replies: [() => ({ ps, ms }), () => ({ ps, z: bits(z) }), () => ({ c: bits(c), t: bits(t) })],
    };
  },
  rebuild(system, { matrix, y }, round, { b }, reply) {
    const { n, k } = system;
    if (b === 2) {
      const c = reply.vector(n, 1);
      return [[bits(add(c, readLight(system, reply)))], [bits(c)]];
    }
    const ps = reply.bytes(SEED_BYTES);
    const word =
      b === 1
        ? codewordOf(matrix, reply.vector(k, 1))
        : add(codewordOf(matrix, round.mask(reply.bytes(SEED_BYTES), k)), y);
    return [[ps], [bits(round.isometry(ps).apply(word))]];
  },
};

/** Cayrel, Véron and El Yousfi (2010). With u = Π⁻¹(v) and t = Π(s), the slots hold Π and Hu; and v and t. */
const cve: Protocol = {
  slots: 2,
  usesGenerator: false,
  fill({ n, field }, { matrix, s }, round, ps, ms) {
    const map = round.isometry(ps);
    const v = round.mask(ms, n);
    const t = map.apply(s);
    return {
      contents: [
        [ps, field.pack(syndromeOf(matrix, map.undo(v)))],
        [field.pack(v), field.pack(t)],
      ],
      blend: (alpha) => field.addMultiple(v, alpha, t),
      replies: [() => ({ ps }), () => ({ support: bits(t.map(Math.sign)), values: field.pack(t.filter(Boolean)) })],
    };
  },
  rebuild(system, { matrix, y }, round, { b, alpha, beta }, reply) {
    const { w, field } = system;
    if (b === 0) {
      const ps = reply.bytes(SEED_BYTES);
      const blended = syndromeOf(matrix, round.isometry(ps).undo(beta));
      return [[ps, field.pack(field.addMultiple(blended, alpha, y))]];
    }
    const support = readLight(system, reply);
    const values = reply.vector(w, field.bits);
    reply.check(!values.includes(0), "nonzero-values");
    let next = 0;
    const t = support.map((isSet) => (isSet ? values[next++]! : 0));
    return [[field.pack(field.addMultiple(beta, alpha, t)), field.pack(t)]];
  },
};

export const PROTOCOLS = { stern, veron, cve };
