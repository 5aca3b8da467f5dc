// The reader challenges, and stops at the first failed check.
import { joinBytes } from "../../../common/bytes.js";
import type { RoleTools, Written } from "../../shared/script/role.js";
import { ByteStream } from "../../shared/script/stream.js";
import { SEED_BYTES } from "../sets.js";
import { expandMatrix, type PublicKey } from "./keys.js";
import { Incoming, type Asked, type Protocol } from "./protocols.js";
import { Round, type System } from "./round.js";

interface AskedRound extends Asked {
  salt: Uint8Array;
  index: number;
  commitments: Uint8Array[];
  awaitsBlend: boolean;
}

const areEqual = (a: Uint8Array | Uint16Array, b: typeof a): boolean => a.every((value, at) => value === b[at]);

export function makeReader(system: System, protocol: Protocol, { random, check, need, part }: RoleTools): object {
  const { n, k, field, hashBytes, rounds } = system;
  const slots = [0, 1, 2].slice(0, protocol.slots);
  const coins = new ByteStream(() => random(2));
  let key: PublicKey | undefined;
  /** No round is open between runs, or while a message is being checked, so that a refused one ends the run. */
  let asked: AskedRound | undefined;

  const trustedKey = (): PublicKey => need(key, "it trusts no public key yet");

  function takeAsked(): AskedRound | undefined {
    const taken = asked;
    asked = undefined;
    return taken;
  }

  function pin(message: Uint8Array): void {
    const incoming = new Incoming(message, check);
    const matrixSeed = incoming.bytes(SEED_BYTES);
    const y = incoming.vector(protocol.usesGenerator ? n : k, field.bits);
    incoming.end();
    check(!key || (areEqual(key.matrixSeed, matrixSeed) && areEqual(key.y, y)), "pinned-key");
    key ??= { matrixSeed, y, matrix: expandMatrix(system, matrixSeed) };
  }

  function checkResponse(last: AskedRound, incoming: Incoming): void {
    const round = new Round(system, last.salt, last.index);
    const opened = slots.filter((slot) => slot !== protocol.slots - 1 - last.b);
    const openings = opened.map(() => incoming.bytes(SEED_BYTES));
    const contents = protocol.rebuild(system, trustedKey(), round, last, incoming);
    opened.forEach((slot, at) => {
      check(areEqual(round.commit(slot, openings[at]!, contents[at]!), last.commitments[slot]!), "commitment");
    });
  }

  /** Takes the card's first message, or a response with the next round's commitments. */
  function beginRound(message: Uint8Array): AskedRound {
    trustedKey();
    need(!asked?.awaitsBlend, "it is waiting for the answer to its first challenge");
    need(asked?.index !== rounds - 1, "every round was asked; call finish");
    const last = takeAsked();
    part(last ? "Verification" : "Challenge");
    const incoming = new Incoming(message, check);
    const salt = last?.salt ?? incoming.bytes(hashBytes);
    if (last) checkResponse(last, incoming);
    const commitments = slots.map(() => incoming.bytes(hashBytes));
    incoming.end();
    if (last) part("Challenge");
    const index = last ? last.index + 1 : 0;
    return { salt, index, commitments, awaitsBlend: false, b: 0, alpha: 0, beta: new Uint16Array() };
  }

  function sendB(round: AskedRound): Written {
    asked = { ...round, awaitsBlend: false, b: coins.below(protocol.slots) };
    return { name: "challenge", fields: { b: Uint8Array.of(asked.b) } };
  }

  const threePasses = {
    challenge: (message: Uint8Array): Written => sendB(beginRound(message)),
  };

  const fivePasses = {
    scale(message: Uint8Array): Written {
      asked = { ...beginRound(message), awaitsBlend: true, alpha: field.drawNonzero(coins) };
      return { name: "scalar", fields: { α: field.pack(Uint16Array.of(asked.alpha)) } };
    },

    challenge(message: Uint8Array): Written {
      part("Challenge");
      const round = need(asked?.awaitsBlend && takeAsked(), "it has not sent its first challenge");
      const incoming = new Incoming(message, check);
      const beta = incoming.vector(n, field.bits);
      incoming.end();
      return sendB({ ...round, beta });
    },
  };

  return {
    ...(protocol.slots === 3 ? threePasses : fivePasses),

    trust(message: Uint8Array): void {
      part("Key Import");
      pin(message);
    },

    finish(message: Uint8Array): void {
      part("Verification");
      trustedKey();
      const last = takeAsked();
      check(last?.index === rounds - 1 && !last.awaitsBlend, "all-rounds");
      const incoming = new Incoming(message, check);
      checkResponse(last!, incoming);
      incoming.end();
    },

    reset(): void {
      part("Reset");
      asked = undefined;
    },

    save: () => (key ? joinBytes(key.matrixSeed, field.pack(key.y)) : new Uint8Array()),

    load(state: Uint8Array): void {
      if (state.length > 0) pin(state);
    },
  };
}
