// The binding and the typed roles that the code-based schemes share.
import { AttestlabError } from "../../common/errors.js";
import { baseSetOf, type Binding, type Choice } from "../../wasm/bindings/binding.js";
import type { Build, ModuleFiles } from "../../wasm/bindings/loader.js";
import { withPiTable } from "../shared/pi-table.js";
import { chosenRounds, SETTINGS } from "../shared/settings.js";
import { BROKEN_BELOW_BITS, NO_ESTIMATE, STRONG_FROM_BITS } from "../shared/strength.js";
import {
  BINARY_SETS,
  changedSet,
  Q_ARY_SETS,
  variablesOf,
  type CodeOption,
  type CodeSet,
  type MatrixOption,
} from "./sets.js";
import { roundsFor, soundnessBits, type Purpose } from "./soundness.js";
import type { Accepted } from "../../wasm/bindings/outcome.js";
import { ChallengingReader, ProvingCard } from "../shared/card-roles.js";

const SETS = { stern: BINARY_SETS, veron: BINARY_SETS, "veron-jkpt": BINARY_SETS, cve: Q_ARY_SETS };

export const MATRIX_OPTIONS: MatrixOption[] = ["qc", "qd"];

const NOT_ZERO_KNOWLEDGE =
  "Not zero knowledge: one reply cannot be simulated, though no attack on the key is known. veron-jkpt repairs it.";

const FOLDING = "Structured matrices admit folding attacks, and carry no 128-bit claim.";

/** These are the numbers that follow from a choice of set, option and settings. */
export interface Code extends Omit<CodeSet, "rounds"> {
  purpose: Purpose;
  matrix: MatrixOption | "random";
  isParallel: boolean;
  rounds: number;
  soundnessBits: number;
}

export interface CodeBinding<SetName extends string = string> extends Binding<SetName, CodeOption> {
  /** The identification's name, which a signature shares with it in its keys. */
  base: string;
  code(choice: Choice<SetName, CodeOption>): Code;
}

/** The module, with the table of π if the set needs it. */
export function filesFor({ primitives }: Code, files: Record<Build, URL>): ModuleFiles {
  return primitives === "fsb" ? withPiTable(files) : files;
}

/** A whole power of two is too coarse for the odds of a few rounds. */
const PERCENT_BELOW_BITS = 4;

function weaknesses({ purpose, matrix, hashBytes, keyRecoveryBits, soundnessBits: sound }: Code): string[] {
  const odds = `2^${Math.floor(sound)}`;
  const howOften = sound < PERCENT_BELOW_BITS ? `${Math.round(100 * 2 ** -sound)}% of its` : `once in ${odds}`;
  const cheating = {
    identify: `A card without the key passes ${howOften} tries.`,
    sign: `${sound < BROKEN_BELOW_BITS ? "Forgeable: anyone can sign after" : "A forgery takes"} about ${odds} hashes.`,
  };
  const keyIsBroken = keyRecoveryBits !== null && keyRecoveryBits < BROKEN_BELOW_BITS;
  const isShort = 4 * hashBytes < STRONG_FROM_BITS;
  const found = [
    keyRecoveryBits === null && NO_ESTIMATE,
    sound < STRONG_FROM_BITS && cheating[purpose],
    keyIsBroken && `The key falls to about 2^${Math.floor(keyRecoveryBits)} work.`,
    isShort && !keyIsBroken && `Commitments collide after 2^${4 * hashBytes} work.`,
    matrix !== "random" && !isShort && FOLDING,
  ];
  return found.filter((sentence) => sentence !== false);
}

/** A card keeps a few vectors of each round until it has answered. With this many bits in one of each, it stays within 16 MiB. */
const MOST_BITS_AT_ONCE = 2 ** 23;

function checkRoomForAll({ n, m }: CodeSet, rounds: number): void {
  const most = Math.floor(MOST_BITS_AT_ONCE / (m === 1 ? n : 8 * Math.ceil(m / 8) * n));
  if (rounds <= most) return;
  const reason = `With +parallel this code has room for ${most} rounds, and not ${rounds}. Take fewer, or a shorter code.`;
  throw new AttestlabError("LIMIT", reason);
}

/** `base` is the name of the identification. */
export function codeBinding<Base extends keyof typeof SETS>(
  base: Base,
  purpose: Purpose,
  files: Record<Build, URL>,
  parallelFiles?: Record<Build, URL>,
): CodeBinding<keyof (typeof SETS)[Base] & string> {
  type SetName = keyof (typeof SETS)[Base] & string;
  const sets = SETS[base] as Record<SetName, CodeSet>;
  const [paper, modern, ...others] = Object.keys(sets) as [SetName, SetName, ...SetName[]];
  const scheme = purpose === "sign" ? `${base}-sig` : base;

  function code({ set, options, settings = {} }: Choice<SetName, CodeOption>): Code {
    const chosen = changedSet(sets[baseSetOf(set)], `${scheme}/${set}`, set);
    const { m, rounds: own } = chosen;
    const rounds = chosenRounds(settings, (bits) => roundsFor(m, purpose, bits)) ?? own[purpose];
    const isParallel = options.includes("parallel");
    if (isParallel) checkRoomForAll(chosen, rounds);
    // However many rounds there are, a second message with the same digest is a forgery.
    const ceiling = purpose === "sign" ? 8 * chosen.hashBytes : Infinity;
    return {
      ...chosen,
      purpose,
      matrix: options.find((option) => option !== "parallel") ?? "random",
      isParallel,
      rounds,
      soundnessBits: Math.min(soundnessBits(m, purpose, rounds), ceiling),
    };
  }

  function warning(choice: Choice<SetName, CodeOption>): string | undefined {
    const chosen = code(choice);
    const isOutOfReach = purpose === "sign" && (choice.settings?.soundness ?? 0) > 8 * chosen.hashBytes;
    const limit = isOutOfReach ? [`No number of rounds makes a forgery cost more than 2^${8 * chosen.hashBytes}.`] : [];
    const flaws = base === "veron" ? [NOT_ZERO_KNOWLEDGE] : [];
    return [...weaknesses(chosen), ...limit, ...flaws].join(" ") || undefined;
  }

  return {
    scheme,
    base,
    sets: purpose === "sign" ? [modern, paper, ...others] : [paper, modern, ...others],
    optionGroups: parallelFiles ? [MATRIX_OPTIONS, ["parallel"]] : [MATRIX_OPTIONS],
    settings: [SETTINGS.soundness, SETTINGS.rounds, ...(purpose === "sign" ? [SETTINGS.messageSize] : [])],
    strongest: { set: modern, options: [] },
    code,
    variables: (set) => variablesOf(sets[set]),
    files: (choice) => filesFor(code(choice), (code(choice).isParallel && parallelFiles) || files),
    params(choice) {
      const { n, w, m, hashBytes, primitives, rounds, matrix, constantTime } = code(choice);
      const label = `${base}/${choice.set}/${matrix}`;
      return { n, w, m, hashBytes, primitives, rounds, matrix, constantTime: Number(constantTime), label };
    },
    warning,
    flaw: (choice) => (base === "veron" ? NOT_ZERO_KNOWLEDGE : code(choice).matrix === "random" ? undefined : FOLDING),
    // A user's own numbers run the same code, but the test has not seen them.
    isConstantTime: ({ set }) => set === baseSetOf(set) && sets[set].constantTime,
  };
}

const exchangesOf = ({ target, rounds }: CodeCard | CodeReader): number => (target.endsWith("+parallel") ? 1 : rounds);

export abstract class CodeCard extends ProvingCard {
  get rounds(): number {
    return Number(this.params.rounds);
  }

  /** A run has this many of each challenge: one for each round, or with `parallel` one for all. */
  get exchanges(): number {
    return exchangesOf(this);
  }
}

export abstract class CodeReader extends ChallengingReader {
  get rounds(): number {
    return Number(this.params.rounds);
  }

  /** A run has this many of each challenge: one for each round, or with `parallel` one for all. */
  get exchanges(): number {
    return exchangesOf(this);
  }

  /** Gives up an open run. */
  reset(): Accepted {
    return this.produce("reset");
  }
}
