// What the typed roles of every card-and-reader scheme start from.
import type { Accepted, Outcome } from "./outcome.js";
import { Role, viewReceived, type Received } from "./role.js";

export abstract class KeyedCard extends Role {
  static readonly role = "card";

  /** Makes the key pair, and returns the public key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  publicKey(): Accepted {
    return this.produce("publicKey");
  }
}

export abstract class TrustingReader extends Role {
  static readonly role = "reader";

  /** Pins the card's public key. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", viewReceived(publicKey));
  }
}

/** Commits, and answers a challenge. */
export abstract class ProvingCard extends KeyedCard {
  /** Starts a run, giving up any that is open. */
  commit(): Accepted {
    return this.produce("commit");
  }

  /** Where there are more rounds, the response carries the next one's commitments. */
  respond(challenge: Received): Outcome {
    return this.call("respond", viewReceived(challenge));
  }
}

export abstract class ChallengingReader extends TrustingReader {
  /** Takes the card's last message, checks any response in it, and returns a challenge. */
  challenge(proof: Received): Outcome {
    return this.call("challenge", viewReceived(proof));
  }

  /** Checks the last response. Only this step's acceptance identifies the card. */
  finish(proof: Received): Outcome {
    return this.call("finish", viewReceived(proof));
  }
}
