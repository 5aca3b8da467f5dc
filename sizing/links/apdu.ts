// Commands and responses of ISO/IEC 7816-4. What one APDU cannot hold is chained, or fetched with GET RESPONSE.
import { bigEndian16, cut, joinAll, readBigEndian16 } from "../../common/bytes.js";
import { expectFrames, NO_BYTES, type Direction, type Exchange } from "./framing.js";
import type { ApduForm } from "./link.js";
import { layOut, type Part, type Piece } from "./pieces.js";

export interface Apdu extends Piece {
  direction: Direction;
  serves: Direction;
  label: string;
}

const MOST_BYTES = { short: { command: 255, response: 256 }, extended: { command: 65_535, response: 65_536 } };

const CHAINING = 0x10;
const GENERAL_AUTHENTICATE = 0x86;
const GET_RESPONSE = 0xc0;
const DONE = 0x90;
const MORE = 0x61;

/** An Le of zero asks for as much as the form allows. */
function lengthsAround(form: ApduForm, data: Uint8Array, wantsResponse: boolean): Part[] {
  const hasData = data.length > 0;
  const lc = form === "short" ? [data.length] : [0, ...bigEndian16(data.length)];
  const extendedLe = hasData ? [0, 0] : [0, 0, 0];
  const le = form === "short" ? [0] : extendedLe;
  return [
    ["Lc", hasData ? lc : []],
    ["data", data],
    ["Le", wantsResponse ? le : []],
  ];
}

function header(cla: number, ins: number): Part[] {
  return [
    ["CLA", [cla]],
    ["INS", [ins]],
    ["P1 P2", [0, 0]],
  ];
}

function responseApdu(serves: Direction, data: Uint8Array, bytesLeft: number): Apdu {
  const status = bytesLeft === 0 ? [DONE, 0] : [MORE, bytesLeft < 256 ? bytesLeft : 0];
  const label = bytesLeft === 0 ? "response" : "response, with more to fetch";
  const parts: Part[] = [
    ["data", data],
    ["SW1 SW2", status],
  ];
  return { direction: "response", serves, label, ...layOut(parts) };
}

/** Commands and responses take turns, beginning with a command. */
export function buildApdus(form: ApduForm, { command, response }: Exchange): Apdu[] {
  const sent = cut(command, MOST_BYTES[form].command).flatMap((data, at, { length }): Apdu[] => {
    const isLast = at === length - 1;
    const piece = layOut([
      ...header(isLast ? 0 : CHAINING, GENERAL_AUTHENTICATE),
      ...lengthsAround(form, data, isLast),
    ]);
    const apdu: Apdu = { direction: "command", serves: "command", label: "command", ...piece };
    return isLast ? [apdu] : [{ ...apdu, label: "chained command" }, responseApdu("command", NO_BYTES, 0)];
  });

  const most = MOST_BYTES[form].response;
  const fetch = layOut([...header(0, GET_RESPONSE), ...lengthsAround(form, NO_BYTES, true)]);
  const answered = cut(response, most).flatMap((data, at): Apdu[] => {
    const apdu = responseApdu("response", data, response.length - at * most - data.length);
    return at === 0 ? [apdu] : [{ direction: "command", serves: "response", label: "GET RESPONSE", ...fetch }, apdu];
  });
  return [...sent, ...answered];
}

/** The length and the fifth byte tell the standard's cases apart. */
function dataOfCommand(apdu: Uint8Array): Uint8Array {
  expectFrames(apdu.length >= 4, "a command has no header");
  const isExtended = apdu[4] === 0 && apdu.length >= 7;
  const start = isExtended ? 7 : 5;
  if (apdu.length <= start) return NO_BYTES;
  const end = start + (isExtended ? readBigEndian16(apdu, 5) : (apdu[4] ?? 0));
  expectFrames([0, isExtended ? 2 : 1].includes(apdu.length - end), "a command's length differs from its Lc");
  return apdu.subarray(start, end);
}

export function reassembleApdus(apdus: readonly Uint8Array[]): Exchange {
  const commands = apdus.filter((_, at) => at % 2 === 0);
  const responses = apdus.filter((_, at) => at % 2 === 1);
  expectFrames(commands.length === responses.length, "a command has no response");
  const isChained = ((commands.at(-1)?.[0] ?? 0) & CHAINING) !== 0;
  expectFrames(!isChained && responses.at(-1)?.at(-2) === DONE, "the exchange is cut short");
  return {
    command: joinAll(commands.map(dataOfCommand)),
    response: joinAll(responses.map((apdu) => apdu.subarray(0, -2))),
  };
}
