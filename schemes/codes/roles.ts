// The typed roles that the code-based schemes share.
import type { Accepted } from "../../wasm/bindings/outcome.js";
import { ChallengingReader, ProvingCard } from "../shared/card-roles.js";

export abstract class CodeCard extends ProvingCard {
  get rounds(): number {
    return Number(this.params.rounds);
  }
}

export abstract class CodeReader extends ChallengingReader {
  get rounds(): number {
    return Number(this.params.rounds);
  }

  /** Gives up an open run. */
  reset(): Accepted {
    return this.produce("reset");
  }
}
