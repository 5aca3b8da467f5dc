// The typed roles that schemes with a card and a reader start from.
import { chunksOf, viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import type { Accepted, Outcome, Received } from "../../wasm/bindings/outcome.js";
import { Role } from "../../wasm/bindings/role.js";
import { OpenMessage } from "./open-message.js";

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
    return this.call("trust", publicKey);
  }
}

/** This card commits, and answers a challenge. */
export abstract class ProvingCard extends KeyedCard {
  /** Starts a run, giving up any that is open. */
  commit(): Accepted {
    return this.produce("commit");
  }

  /** Where there are more rounds, the response carries the next one's commitments. */
  respond(challenge: Received): Outcome {
    return this.call("respond", challenge);
  }
}

export abstract class ChallengingReader extends TrustingReader {
  /** Takes the card's last message, checks any response in it, and returns a challenge. */
  challenge(proof: Received): Outcome {
    return this.call("challenge", proof);
  }

  /** Checks the last response. Only this step's acceptance identifies the card. */
  finish(proof: Received): Outcome {
    return this.call("finish", proof);
  }
}

/** This card proves nothing in zero knowledge: it signs the reader's nonce. */
export abstract class NonceSigningCard extends KeyedCard {
  respond(nonce: Received): Outcome {
    return this.call("respond", nonce);
  }
}

export abstract class NonceReader extends TrustingReader {
  /** Draws a nonce, which is good for one answer. */
  challenge(): Accepted {
    return this.produce("challenge");
  }

  finish(signature: Received): Outcome {
    return this.call("finish", signature);
  }
}

/** A lattice card may try again: `respond` ends each attempt with a "response" or with an empty "abort". */
export abstract class RetryingCard extends ProvingCard {
  /** Starts the next attempt after an abort, on the reader's empty "retry". */
  recommit(retry: Received): Outcome {
    return this.call("recommit", retry);
  }
}

export abstract class RetryingReader extends ChallengingReader {
  /** Takes an abort, and asks for another attempt unless there were too many. This identifies nobody. */
  retry(abort: Received): Outcome {
    return this.call("retry", abort);
  }

  /** Gives up an open run. */
  reset(): Accepted {
    return this.produce("reset");
  }
}

/** The message goes through `absorb` once, in pieces of any size, between the other two steps. */
export abstract class SigningCard extends KeyedCard {
  protected readonly message = new OpenMessage();

  startSign(): Accepted {
    return this.message.start(() => this.produce("startSign"));
  }

  absorb(piece: BytesOrText): void {
    this.message.absorb(() => {
      for (const chunk of chunksOf(viewBytesOrText(piece, "The message"))) this.call("absorb", chunk);
    });
  }

  finishSign(): Accepted {
    this.message.requireWhole();
    return this.produce("finishSign");
  }
}

export abstract class VerifyingReader extends TrustingReader {
  protected readonly message = new OpenMessage();

  /** Checks all that it can without the message. */
  startVerify(signature: Received): Outcome {
    return this.message.start(() => this.call("startVerify", signature));
  }

  absorb(piece: BytesOrText): void {
    this.message.absorb(() => {
      for (const chunk of chunksOf(viewBytesOrText(piece, "The message"))) this.call("absorb", chunk);
    });
  }

  /** Only this step's acceptance means that the signature is good. */
  finishVerify(): Outcome {
    this.message.requireWhole();
    return this.call("finishVerify");
  }
}
