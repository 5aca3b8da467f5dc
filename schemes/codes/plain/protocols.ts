// What the slots of a round hold in each scheme, and how a reply lets the reader rebuild those that it opens.
import { add, pack, weightOf, type Vector } from "./field.js";
import type { Incoming } from "./incoming.js";
import { codewordOf, syndromeOf, type PublicKey, type SecretKey } from "./keys.js";
import { SEED_BYTES, type Round, type System } from "./round.js";

type Content = Uint8Array[];

export interface FilledRound {
  contents: Content[];
  /** By the challenge b. */
  replies: (() => Record<string, Uint8Array>)[];
  /** With five passes, the answer β to the first challenge. */
  blend?(alpha: number): Vector;
}

/** What the reader has asked and heard in a round. */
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
