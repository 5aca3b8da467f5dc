// The typed roles that the code-based schemes share.
import { chunksOf, viewBytesOrText, type BytesOrText } from "../bytes.js";
import { ChallengingReader, KeyedCard, ProvingCard, TrustingReader } from "../card-and-reader.js";
import type { Accepted, Outcome } from "../outcome.js";
import { viewReceived, type Received } from "../role.js";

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

/** The message goes through `absorb` once, in pieces of any size, between the other two steps. */
export abstract class SigningCard extends KeyedCard {
  startSign(): Accepted {
    return this.produce("startSign");
  }

  absorb(piece: BytesOrText): void {
    for (const chunk of chunksOf(viewBytesOrText(piece, "The message"))) this.call("absorb", chunk);
  }

  finishSign(): Accepted {
    return this.produce("finishSign");
  }
}

export abstract class VerifyingReader extends TrustingReader {
  /** Checks all that it can without the message. */
  startVerify(signature: Received): Outcome {
    return this.call("startVerify", viewReceived(signature));
  }

  absorb(piece: BytesOrText): void {
    for (const chunk of chunksOf(viewBytesOrText(piece, "The message"))) this.call("absorb", chunk);
  }

  /** Only this step's acceptance means that the signature is good. */
  finishVerify(): Outcome {
    return this.call("finishVerify");
  }
}
