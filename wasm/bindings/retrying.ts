// The roles that the lattice schemes share: the card may abort an attempt, and the reader lets it try again.
import { ChallengingReader, ProvingCard } from "./card-and-reader.js";
import type { Accepted, Outcome } from "./outcome.js";
import { viewReceived, type Received } from "./role.js";

/** `respond` ends an attempt, with a "response" or with an empty "abort". */
export abstract class RetryingCard extends ProvingCard {
  /** Starts the next attempt after an abort, on the reader's empty "retry". */
  recommit(retry: Received): Outcome {
    return this.call("recommit", viewReceived(retry));
  }
}

export abstract class RetryingReader extends ChallengingReader {
  /** Takes an abort, and asks for another attempt unless there were too many. This identifies nobody. */
  retry(abort: Received): Outcome {
    return this.call("retry", viewReceived(abort));
  }

  /** Gives up an open run. */
  reset(): Accepted {
    return this.produce("reset");
  }
}
