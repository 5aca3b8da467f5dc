// What Fit is asked, as the address says it. Whatever cannot be read falls back to its default.
import { formatRate } from "../../common/format.js";
import { describeAmbiguity, unambiguous } from "../../common/quantities.js";
import type { Family } from "../../schemes/shared/definition.js";
import type { Device } from "../../sizing/devices/device.js";
import { DEVICES, editDevice, SOFTWARE } from "../../sizing/devices/presets.js";
import { FRAMINGS } from "../../sizing/links/frames.js";
import type { Link } from "../../sizing/links/link.js";
import { editLink, LINKS } from "../../sizing/links/presets.js";

export const SCENARIOS = { tap: "A card's time", tpm: "A TPM's time", vehicles: "Vehicles" };
export type Scenario = keyof typeof SCENARIOS;

export const DEFAULTS: Record<Scenario, { family: Family; link: string; device: string }> = {
  tap: { family: "identification", link: "contactless", device: "avr" },
  tpm: { family: "daa", link: "spi", device: "cortex-m0" },
  vehicles: { family: "daa", link: "802.11p", device: SOFTWARE.name },
};

export const RANGES = {
  budget: { least: 1, most: 60_000 },
  rate: { least: 8000, most: 1e9 },
  clock: { least: 1e6, most: 2e8 },
  ram: { least: 1024, most: 2 ** 30 },
  senders: { least: 1, most: 10_000 },
  messages: { least: 1, most: 100 },
};
export type Quantity = keyof typeof RANGES;

/** A link and a device from the user's files stay out of the address. */
export interface OwnParts {
  link?: Link;
  device?: Device;
}

export interface Question {
  scenario: Scenario;
  links: Link[];
  devices: Device[];
  link: Link;
  device: Device;
  budgetMs: number;
  senders: number;
  messagesPerSecond: number;
}

export function readQuestion(scenario: Scenario, get: (key: string) => string | undefined, own: OwnParts): Question {
  function quantity(key: Quantity): number | undefined {
    const value = describeAmbiguity(get(key)) ? NaN : Number(get(key));
    return value >= RANGES[key].least && value <= RANGES[key].most ? value : undefined;
  }
  function chosen<Part extends { name: string }>(key: "link" | "device", parts: Part[]): Part {
    const named = (name: string | undefined): Part | undefined => parts.find((part) => part.name === name);
    return (named(get(key)) ?? named(DEFAULTS[scenario][key]) ?? parts[0]) as Part;
  }

  const allLinks = [own.link ?? [], LINKS.filter(({ name }) => name !== own.link?.name)].flat();
  const links = allLinks.filter(({ framing }) => scenario !== "vehicles" || FRAMINGS[framing].broadcasts);
  const devices = [own.device ?? [], DEVICES.filter(({ name }) => name !== own.device?.name)].flat();
  const [link, device] = [chosen("link", links), chosen("device", devices)];
  const [rate, clock] = [quantity("rate"), device.ownClockHz === null ? undefined : quantity("clock")];
  const ram = quantity("ram");
  const hasLessRam = device.kind === "emulated" && ram !== undefined && ram < (device.ramBytes ?? 0);
  const edits = {
    clock: clock === undefined ? undefined : unambiguous(`${clock / 1e6} MHz`),
    ram: hasLessRam ? `${Math.round(ram)} B` : undefined,
  };
  return {
    scenario,
    links,
    devices,
    link: rate === undefined ? link : editLink(link, { rate: unambiguous(formatRate(rate)) }),
    device: editDevice(device, edits),
    budgetMs: quantity("budget") ?? 500,
    senders: Math.round(quantity("senders") ?? 100),
    messagesPerSecond: quantity("messages") ?? 10,
  };
}
