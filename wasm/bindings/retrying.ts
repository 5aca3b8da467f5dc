// The roles that the lattice schemes share: the card may abort an attempt, and the reader lets it try again.
import type { Accepted, Outcome } from "./outcome.js";
import { Role, viewReceived, type Received } from "./role.js";

export abstract class RetryingCard extends Role {
  static readonly role = "card";

  /** Makes the key pair, and returns the public key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  publicKey(): Accepted {
    return this.produce("publicKey");
  }

  /** Starts a run and its first attempt, giving up any that is open. */
  commit(): Accepted {
    return this.produce("commit");
  }

  /** Ends the attempt, with a "response" or with an empty "abort". */
  respond(message: Received): Outcome {
    return this.call("respond", viewReceived(message));
  }

  /** Starts the next attempt after an abort, on the reader's empty "retry". */
  recommit(retry: Received): Outcome {
    return this.call("recommit", viewReceived(retry));
  }
}

export abstract class RetryingReader extends Role {
  static readonly role = "reader";

  /** Pins the card's public key. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", viewReceived(publicKey));
  }

  /** Draws a new challenge for the attempt that this commitment opens. */
  challenge(commitment: Received): Outcome {
    return this.call("challenge", viewReceived(commitment));
  }

  /** Takes an abort, and asks for another attempt unless there were too many. This identifies nobody. */
  retry(abort: Received): Outcome {
    return this.call("retry", viewReceived(abort));
  }

  /** Checks a response. Only this step's acceptance identifies the card. */
  finish(response: Received): Outcome {
    return this.call("finish", viewReceived(response));
  }

  /** Gives up an open run. */
  reset(): Accepted {
    return this.produce("reset");
  }
}
