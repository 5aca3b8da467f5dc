// What Fit is asked, as the address says it. Whatever cannot be read falls back to its default, and is reported.
import { messageOf, refuseArgument } from "../../common/errors.js";
import { formatClock, formatRate } from "../../common/format.js";
import { parseClock, parseDuration, parseFrequency, parseRate } from "../../common/quantities.js";
import { readCount } from "../../common/setting.js";
import { parseUserFile } from "../../common/user-file.js";
import type { Family } from "../../schemes/shared/definition.js";
import { DEVICE_FILE, parseRam, type Device } from "../../sizing/devices/device.js";
import { editDevice, resolveDevice, SOFTWARE } from "../../sizing/devices/presets.js";
import { MOST_SENDERS } from "../../sizing/fit/vehicles.js";
import { FRAMINGS } from "../../sizing/links/frames.js";
import { LINK_FILE, type Link } from "../../sizing/links/link.js";
import { editLink, resolveLink } from "../../sizing/links/presets.js";

export const SCENARIOS = { tap: "A card's time", tpm: "A TPM's time", vehicles: "Vehicles" };
export type Scenario = keyof typeof SCENARIOS;

export const DEFAULTS: Record<Scenario, { family: Family; link: string; device: string }> = {
  tap: { family: "identification", link: "contactless", device: "avr" },
  tpm: { family: "daa", link: "spi", device: "cortex-m0" },
  vehicles: { family: "daa", link: "802.11p", device: SOFTWARE.name },
};

interface QuantityKind {
  label: string;
  /** A bare number in the address has this unit. */
  unit: string;
  /** It reads what the command line reads. */
  parse: (text: string) => number;
  format: (value: number) => string;
}

export const QUANTITIES = {
  budget: {
    label: "Budget",
    unit: "ms",
    parse: (text) => parseDuration(text, "The budget"),
    format: (ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`),
  },
  rate: { label: "Its rate", unit: "bit/s", parse: (text) => parseRate(text, "The rate"), format: formatRate },
  clock: { label: "Its clock", unit: "Hz", parse: (text) => parseClock(text, "The clock"), format: formatClock },
  ram: {
    label: "Its RAM",
    unit: "B",
    parse: parseRam,
    format: (bytes) => (bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes} B`),
  },
  senders: {
    label: "Vehicles",
    unit: "",
    parse: (text) => readCount("senders", text, 1, MOST_SENDERS),
    format: String,
  },
  messages: {
    label: "Messages a second, of each",
    unit: "",
    parse: (text) => parseFrequency(text, "The message rate"),
    format: String,
  },
} satisfies Record<string, QuantityKind>;
export type Quantity = keyof typeof QUANTITIES;

/** This value of `link` or `device` stands for the user's file. The address holds its content, so that nothing can lose it. */
export const OWN_FILE = "file";

export interface Question {
  scenario: Scenario;
  link: Link;
  device: Device;
  budgetMs: number;
  senders: number;
  messagesPerSecond: number;
  /** These are the link and the device before any edit, and those of the user's files. */
  chosen: { link: Link; device: Device };
  own: { link?: Link | undefined; device?: Device | undefined };
  /** A key of the address that cannot be used has the reason here. */
  problems: Record<string, string>;
}

/** The sets of 128 bits start on this chip, which has firmware for all of them. */
const DEVICE_FOR_EQUAL_TERMS = "cortex-m0";

export const suits = (scenario: Scenario, { framing }: Link): boolean =>
  scenario !== "vehicles" || FRAMINGS[framing].broadcasts === true;

export function readQuestion(scenario: Scenario, get: (key: string) => string | undefined): Question {
  const problems: Question["problems"] = {};
  function read<Value>(key: string, parse: (text: string) => Value): Value | undefined {
    const text = get(key);
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      problems[key] = `${messageOf(error)} So the address’s ${key} is ignored.`;
      return undefined;
    }
  }
  function quantity<Value>(key: Quantity, take: (text: string) => Value): Value | undefined {
    return read(key, (text) => take(Number.isNaN(Number(text)) ? text : `${text} ${QUANTITIES[key].unit}`.trim()));
  }

  const own = {
    link: read("linkFile", (text) => resolveLink(parseUserFile(LINK_FILE, "linkFile", text))),
    device: read("deviceFile", (text) => resolveDevice(parseUserFile(DEVICE_FILE, "deviceFile", text))),
  };
  const missing = (): never => refuseArgument("No such file has been opened.");
  function linkNamed(name: string): Link {
    const link = name === OWN_FILE ? (own.link ?? missing()) : resolveLink(name);
    return suits(scenario, link) ? link : refuseArgument(`The link "${link.name}" cannot broadcast.`);
  }
  const isOnEqualTerms = scenario === "tap" && get("targets") === undefined && get("terms") !== "published";
  const chosen = {
    link: read("link", linkNamed) ?? resolveLink(DEFAULTS[scenario].link),
    device:
      read("device", (name) => (name === OWN_FILE ? (own.device ?? missing()) : resolveDevice(name))) ??
      resolveDevice(isOnEqualTerms ? DEVICE_FOR_EQUAL_TERMS : DEFAULTS[scenario].device),
  };
  const clocked = quantity("clock", (clock) => editDevice(chosen.device, { clock })) ?? chosen.device;
  return {
    scenario,
    link: quantity("rate", (rate) => editLink(chosen.link, { rate })) ?? chosen.link,
    device: quantity("ram", (ram) => editDevice(clocked, { ram })) ?? clocked,
    budgetMs: quantity("budget", QUANTITIES.budget.parse) ?? 500,
    senders: quantity("senders", QUANTITIES.senders.parse) ?? 100,
    messagesPerSecond: quantity("messages", QUANTITIES.messages.parse) ?? 10,
    chosen,
    own,
    problems,
  };
}
