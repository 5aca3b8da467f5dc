// The card commits, and answers each round's challenges once.
import type { RoleTools, Written } from "../../shared/script/role.js";
import type { ByteStream } from "../../shared/script/stream.js";
import { SEED_BYTES } from "../sets.js";
import { deriveKey, type SecretKey } from "./keys.js";
import { Incoming, type FilledRound, type Protocol } from "./protocols.js";
import { Round, type System } from "./round.js";
import { TAG } from "./symmetric.js";

const SECRET_BYTES = 32;

type Fields = Record<string, Uint8Array>;

interface OpenRound extends FilledRound {
  salt: Uint8Array;
  coins: ByteStream;
  index: number;
  openings: Uint8Array[];
  awaits: "alpha" | "b";
}

export function makeCard(system: System, protocol: Protocol, { random, check, split, need, part }: RoleTools): object {
  const { field, symmetric, rounds } = system;
  let key: SecretKey | undefined;
  let open: OpenRound | undefined;

  const ownKey = (): SecretKey => need(key, "it has no key yet");

  function publicKey(): Written {
    const { matrixSeed, y } = ownKey();
    return { name: "public-key", fields: { matrixSeed, y: field.pack(y) } };
  }

  /** Returns the new round's commitments. */
  function openRound(salt: Uint8Array, coins: ByteStream, index: number): Fields {
    const round = new Round(system, salt, index);
    const filled = protocol.fill(system, ownKey(), round, coins.read(SEED_BYTES), coins.read(SEED_BYTES));
    const openings = filled.contents.map(() => coins.read(SEED_BYTES));
    open = { ...filled, salt, coins, index, openings, awaits: filled.blend ? "alpha" : "b" };
    return Object.fromEntries(
      filled.contents.map((content, slot) => [`C${slot}`, round.commit(slot, openings[slot]!, content)]),
    );
  }

  /** The round is closed until the step has gone through, so that a refused message ends the run. */
  function takeRound(awaits: OpenRound["awaits"]): OpenRound {
    const taken = need(open?.awaits === awaits && open, "it is not waiting for that challenge");
    open = undefined;
    return taken;
  }

  return {
    generateKey(): Written {
      part("Key Generation");
      need(key === undefined, "it already has a key");
      key = deriveKey(system, protocol.usesGenerator, random(SECRET_BYTES));
      return publicKey();
    },

    publicKey(): Written {
      part("Key Export");
      return publicKey();
    },

    commit(): Written {
      part("Commitment");
      const { seed } = ownKey();
      // The salt must be fresh: the same one gives the same coins, and two answers give the key.
      const salt = random(system.hashBytes);
      const expected = rounds * (2 + protocol.slots) * SEED_BYTES;
      const coins = symmetric.stream(TAG.coins, expected, Uint8Array.of(0), system.label, seed, salt);
      return { name: "commitments", fields: { salt, ...openRound(salt, coins, 0) } };
    },

    blend(message: Uint8Array): Written {
      part("Response");
      const round = takeRound("alpha");
      const incoming = new Incoming(message, check);
      const [alpha = 0] = incoming.vector(1, field.bits);
      incoming.end();
      check(alpha !== 0, "nonzero-alpha");
      open = { ...round, awaits: "b" };
      return { name: "blend", fields: { β: field.pack(round.blend!(alpha)) } };
    },

    respond(message: Uint8Array): Written {
      part("Response");
      const { salt, coins, index, openings, replies } = takeRound("b");
      const b = split(message, 1)[0][0]!;
      check(b < protocol.slots, "challenge-range");
      const opened = openings.map((opening, slot): [string, Uint8Array] => [`ρ${slot}`, opening]);
      opened.splice(protocol.slots - 1 - b, 1);
      const fields = { ...Object.fromEntries(opened), ...replies[b]!() };
      if (index + 1 === rounds) return { name: "response", fields };
      part("Commitment");
      return { name: "response", fields: { ...fields, ...openRound(salt, coins, index + 1) } };
    },

    save: () => key?.seed ?? new Uint8Array(),

    load(state: Uint8Array): void {
      if (state.length > 0) key = deriveKey(system, protocol.usesGenerator, split(state, SECRET_BYTES)[0]);
    },
  };
}
