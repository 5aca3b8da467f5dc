import type { Setting } from "./binding.js";
import { refuseArgument } from "./errors.js";
import { describeAmbiguity } from "./numerals.js";
import { refuseSetting } from "./setting.js";

const UNITS: Record<string, number> = {
  "": 1,
  b: 1,
  kb: 1e3,
  mb: 1e6,
  gb: 1e9,
  kib: 2 ** 10,
  mib: 2 ** 20,
  gib: 2 ** 30,
};
const MOST_BYTES = 2 ** 30;

export const MESSAGE_SIZE: Setting = {
  name: "messageSize",
  placeholder: "size",
  description: "sign this many bytes in place of the message: 1000, 64KiB or 25MiB",
  parse(value) {
    const ambiguity = describeAmbiguity(value);
    if (ambiguity) refuseArgument(`messageSize "${String(value)}" ${ambiguity}.`);
    const [, number, unit = ""] = /^\s*(\d+(?:\.\d+)?)\s*([kmg]i?b|b)?\s*$/i.exec(String(value)) ?? [];
    const bytes = Math.round(Number(number) * (UNITS[unit.toLowerCase()] ?? NaN));
    return bytes <= MOST_BYTES
      ? bytes
      : refuseSetting("messageSize", "from 0 to 1GiB, as in 1000, 64KiB or 25MiB", value);
  },
};
