import { littleEndian, viewBytesOrText, type BytesOrText } from "../../../common/bytes.js";
import { readCount } from "../../../common/setting.js";
import { HASHES } from "../modules.js";
import { openLibrary, type PrimitiveOptions } from "./library.js";

const MOST_OUTPUT_BYTES = 65535;

/** Each hash takes up to 4 MiB. Text stands for its UTF-8 bytes. */
export interface Hashes {
  sha256(data: BytesOrText): Uint8Array;
  sha3_256(data: BytesOrText): Uint8Array;
  sha3_512(data: BytesOrText): Uint8Array;
  shake128(data: BytesOrText, length: number): Uint8Array;
  shake256(data: BytesOrText, length: number): Uint8Array;
}

export async function loadHashes(options: PrimitiveOptions = {}): Promise<Hashes> {
  const call = await openLibrary(HASHES, "host", options);
  const view = (data: BytesOrText): Uint8Array => viewBytesOrText(data, "The data");
  const shake = (step: string) => (data: BytesOrText, length: number) =>
    call(step, littleEndian(readCount("The length", length, 0, MOST_OUTPUT_BYTES), 2), view(data));
  return {
    sha256: (data) => call("sha256", view(data)),
    sha3_256(data) {
      call("absorb", view(data));
      return call("digest");
    },
    sha3_512: (data) => call("sha3512", view(data)),
    shake128: shake("shake128"),
    shake256: shake("shake256"),
  };
}
