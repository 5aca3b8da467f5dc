// The roles and parameter sets that the three-pass schemes over binary codes share.
import type { Binding, Choice } from "./binding.js";
import type { ModuleFiles } from "./loader.js";
import type { Accepted, Outcome } from "./outcome.js";
import { Role, viewReceived, type Received } from "./role.js";

export const BINARY_CODES = {
  "paper-768": { n: 768, w: 76, hashBytes: 20, rounds: 28 },
  "modern-1280": { n: 1280, w: 132, hashBytes: 32, rounds: 219 },
} as const;

export type BinaryCode = keyof typeof BINARY_CODES;

/** Quasi-cyclic or quasi-dyadic. With neither, the matrix is random. */
export type MatrixOption = "qc" | "qd";

export type CodeChoice = Choice<BinaryCode, MatrixOption>;

function warning({ set, options }: CodeChoice): string | undefined {
  if (set === "paper-768") {
    return "Too weak for real use: its commitments collide after 2^80 work, and a cheat passes once in 2^16 tries.";
  }
  return options.length > 0 ? "Structured matrices admit folding attacks, and carry no 128-bit claim." : undefined;
}

export function threePassBinding(scheme: string, files: ModuleFiles): Binding<BinaryCode, MatrixOption> {
  return {
    scheme,
    sets: ["paper-768", "modern-1280"],
    optionGroups: [["qc", "qd"]],
    strongest: { set: "modern-1280", options: [] },
    files: () => files,
    params: ({ set, options: [matrix = "random"] }) => ({
      ...BINARY_CODES[set],
      matrix,
      label: `${scheme}/${set}/${matrix}`,
    }),
    warning,
  };
}

abstract class ThreePassRole extends Role {
  /** How many challenges a run has. */
  get rounds(): number {
    return Number(this.params.rounds);
  }
}

export abstract class ThreePassCard extends ThreePassRole {
  static readonly role = "card";

  /** Makes the key pair, and returns the public key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  publicKey(): Accepted {
    return this.produce("publicKey");
  }

  /** Starts a run, giving up any that is open. */
  commit(): Accepted {
    return this.produce("commit");
  }

  /** Answers a challenge. The response carries the next round's commitments. */
  respond(challenge: Received): Outcome {
    return this.call("respond", viewReceived(challenge));
  }
}

export abstract class ThreePassReader extends ThreePassRole {
  static readonly role = "reader";

  /** Pins the card's public key. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", viewReceived(publicKey));
  }

  /** Checks the card's last response, if there is one, and challenges its new commitments. */
  challenge(proof: Received): Outcome {
    return this.call("challenge", viewReceived(proof));
  }

  /** Checks the last response. Only this step's acceptance identifies the card. */
  finish(proof: Received): Outcome {
    return this.call("finish", viewReceived(proof));
  }

  /** Gives up an open run. */
  reset(): Accepted {
    return this.produce("reset");
  }
}
