import { littleEndian, toHex } from "../common/bytes.js";
import { refuseArgument } from "../common/errors.js";
import { viewReceived, type Received } from "../wasm/bindings/outcome.js";
import { Classroom, type ClassroomOptions } from "./keyless.js";

/** The steps of a typed card, which has its key. */
export interface RewoundCard {
  commit(): Received;
  blend?(scalar: Received): Received;
  respond(challenge: Received): Received;
}

/**
 * Takes the secret s from a card that can be made to repeat its commitments. `rewind` must give the card in the
 * same state each time, as creating it from one seed does.
 */
export async function extract(
  target: string,
  publicKey: Received,
  rewind: () => RewoundCard | Promise<RewoundCard>,
  options: ClassroomOptions = {},
): Promise<number[]> {
  const classroom = new Classroom(target, "identify", options);
  const extractor = await classroom.start("keyless", "extractor", publicKey);
  const alpha = classroom.code.m > 1 ? littleEndian(1, Math.ceil(classroom.code.m / 8)) : [];

  async function play(b: number): Promise<Record<"first" | "beta" | "response", Uint8Array>> {
    const card = await rewind();
    const first = viewReceived(card.commit());
    return {
      first,
      beta: viewReceived(card.blend && alpha.length > 0 ? card.blend(alpha) : []),
      response: viewReceived(card.respond([b])),
    };
  }

  const [one, other] = [await play(0), await play(classroom.slots - 1)];
  if (toHex(one.first) !== toHex(other.first)) {
    refuseArgument("The card made other commitments the second time, so it was not rewound.");
  }
  const secret = extractor.bytes("extract", one.first, alpha, one.beta, one.response, other.response);
  return Array.from(new Uint16Array(secret.buffer));
}
