// What a device is, and the file in which people describe one that cannot be emulated.
import * as v from "valibot";
import { parseClock, parseDuration, parseSize } from "../../common/quantities.js";
import { fixedKeys, ownKeys, quantityText } from "../../common/typed-files.js";
import type { FileKind } from "../../common/user-file.js";
import { CURVE_EVIDENCE } from "../../schemes/shared/curves.js";
import { DESCRIPTION_ENTRIES, nameAmong, shortText } from "../links/link.js";

export const DEVICE_ROLES = ["card", "tpm"] as const;
export const DEVICE_FORMAT = "attestlab-device/1";

const COMMAND_SETS = ["tpm2"] as const;
const MOST_ENTRIES = 1000;

export const parseRam = (text: string): number => Math.round(parseSize(text, "The RAM"));

const name = shortText(200);

const byOperation = <Value>(value: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Record<string, Value>> =>
  ownKeys(v.record(name, value), (key) => key.trim());

const CostSchema = v.pipe(
  fixedKeys({
    target: name,
    phase: v.pipe(name, v.toLowerCase()),
    time: v.optional(quantityText(parseDuration)),
    p95: v.optional(quantityText(parseDuration)),
    ram: v.optional(quantityText(parseSize)),
    basename: v.optional(v.boolean()),
    counts: v.optional(
      v.pipe(byOperation(v.pipe(v.number(), v.minValue(0), v.maxValue(1e9))), v.minEntries(1, "it counts nothing")),
    ),
  }),
  v.check(({ time, counts }) => (time === undefined) !== (counts === undefined), 'give either "time" or "counts"'),
  v.check(({ time, p95 }) => p95 === undefined || time !== undefined, 'a "p95" needs a "time", which is its median'),
);

export const DeviceFileSchema = fixedKeys({
  ...DESCRIPTION_ENTRIES,
  role: v.optional(nameAmong(DEVICE_ROLES)),
  clock: v.optional(quantityText(parseClock)),
  ram: v.optional(quantityText(parseSize)),
  commands: v.optional(nameAmong(COMMAND_SETS)),
  curves: v.optional(v.pipe(v.array(nameAmong(Object.keys(CURVE_EVIDENCE))), v.maxLength(MOST_ENTRIES))),
  steady: v.optional(v.boolean()),
  operations: v.optional(byOperation(quantityText(parseDuration))),
  p95: v.optional(byOperation(quantityText(parseDuration))),
  costs: v.optional(v.pipe(v.array(CostSchema), v.maxLength(MOST_ENTRIES))),
});

/**
 * A cost is the device's time in one phase of a target, retries included: a quoted `time`, or `counts` of the
 * `operations`. A time is a mean, or a median if it has a `p95`.
 * What a file leaves out comes from the preset that it is `basedOn`.
 */
export type DeviceFile = v.InferOutput<typeof DeviceFileSchema>;

export type Cost = v.InferOutput<typeof CostSchema>;

export const DEVICE_FILE: FileKind<DeviceFile> = {
  noun: "device profile",
  format: DEVICE_FORMAT,
  formatIsOptional: true,
  limitBytes: 256 * 1024,
  schema: DeviceFileSchema,
};

export interface Device {
  /** "software" is the machine that runs attestlab, and "emulated" a chip that runs its firmware. */
  kind: "software" | "emulated" | "profile";
  name: string;
  title: string;
  /** The source says where the device's figures come from. */
  source: string;
  /** The role is null if the device can play either. */
  role: (typeof DEVICE_ROLES)[number] | null;
  /** The device's times hold for this clock, if it is known. */
  ownClockHz: number | null;
  /** The times are scaled to this clock. */
  clockHz: number | null;
  /** The device has this much RAM, if that is known. */
  ramBytes: number | null;
  /** With "tpm2", it runs only the targets that a real TPM 2.0 plays, and those for which it has a cost. */
  commands: (typeof COMMAND_SETS)[number] | null;
  /** The operation "point-multiplication" holds for these curves. Targets on them need no cost of their own. */
  curves: string[];
  /** A steady device's runs differ only in their attempts, unless a time has a 95th percentile. */
  steady: boolean;
  operations: Record<string, string>;
  /** An operation that has a 95th percentile here has its median in `operations`. */
  p95: Record<string, string>;
  /** If one target and phase have several costs, the last counts. */
  costs: Cost[];
}

/** Leaves out each cost that a later one for the same case replaces. */
export function costsInForce({ costs }: Device): Cost[] {
  return [...new Map(costs.map((cost) => [`${cost.target} ${cost.phase} ${cost.basename ?? true}`, cost])).values()];
}
