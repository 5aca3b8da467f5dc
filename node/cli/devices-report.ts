import { sum } from "simple-statistics";
import type { Device } from "../../bench/devices/device.js";
import { describeDevice } from "../../bench/devices/presets.js";
import { formatMs, plural } from "../../bench/format.js";
import { frameMessages, linkEnds, type Frame } from "../../bench/links/frames.js";
import type { Link } from "../../bench/links/link.js";
import { describeLink, formatLineBytes } from "../../bench/links/presets.js";
import { toHex } from "../../wasm/bindings/bytes.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";
import { colours, printable, table } from "./terminal.js";

const MOST_FRAMES_SHOWN = 16;
const MOST_FIELDS_SHOWN = 10;
const MOST_BYTES_SHOWN = 4;

interface PhaseFrames {
  phase: string;
  /** Each with the name of the message that it helps to carry. */
  frames: (Frame & { carries: string | null })[];
}

function describePresets(entries: { name: string; summary: string; source: string }[], command: string): string {
  const lines = entries.map(
    ({ name, summary, source }) => `${colours.bold(name)}: ${summary}\n  ${colours.dim(source)}`,
  );
  return [...lines, "", `"attestlab ${command} NAME > mine.json" writes one as a file to edit.`].join("\n");
}

export function describeLinks(links: readonly Link[]): string {
  return describePresets(
    links.map((link) => ({ ...link, summary: describeLink(link) })),
    "links",
  );
}

export function describeDevices(devices: readonly Device[]): string {
  const covered = ({ costs }: Device): string =>
    costs.length > 0 ? `, for ${[...new Set(costs.map(({ target }) => target))].join(", ")}` : "";
  return describePresets(
    devices.map((device) => ({ ...device, summary: describeDevice(device) + covered(device) })),
    "devices",
  );
}

export function framesByPhase(link: Link, messages: readonly Message[], roles: readonly string[]): PhaseFrames[] {
  const phases = [...new Set(messages.map(({ phase }) => phase))].map((phase) => {
    const own = messages.filter((message) => message.phase === phase);
    const frames = frameMessages(link, own, linkEnds(link, roles));
    return { phase, frames: frames.map((frame) => ({ ...frame, carries: own[frame.message ?? -1]?.name ?? null })) };
  });
  return phases.filter(({ frames }) => frames.length > 0);
}

export function framesToJson(phases: PhaseFrames[]): object[] {
  return phases.flatMap(({ phase, frames }) =>
    frames.map(({ from, to, label, carries, bytes, fields, ms }) => {
      return { phase, from, to, label, carries, size: bytes.length, hex: toHex(bytes), fields, ms };
    }),
  );
}

function fieldsCell(frame: Frame, all: boolean): string {
  const fields = cutIntoFields(frame).map(({ name, bytes }) => {
    const isCut = !all && bytes.length > MOST_BYTES_SHOWN;
    return `${colours.dim(name)} ${toHex(isCut ? bytes.subarray(0, MOST_BYTES_SHOWN) : bytes)}${isCut ? "…" : ""}`;
  });
  return (all || fields.length <= MOST_FIELDS_SHOWN ? fields : [...fields.slice(0, MOST_FIELDS_SHOWN), "…"]).join("  ");
}

function describePhase(link: Link, { phase, frames }: PhaseFrames, all: boolean): string {
  const lineBytes = sum(frames.map(({ bytes }) => bytes.length));
  const totals = [
    plural(frames.length, "frame"),
    formatLineBytes(link, lineBytes),
    formatMs(sum(frames.map(({ ms }) => ms))),
  ];
  const shown = all ? frames : frames.slice(0, MOST_FRAMES_SHOWN);
  const rows = shown.map((frame) => [
    `${frame.from} → ${frame.to}`,
    frame.carries ?? "",
    frame.label,
    formatLineBytes(link, frame.bytes.length),
    formatMs(frame.ms),
    fieldsCell(frame, all),
  ]);
  const columns = [false, false, false, true, true, false].map((numeric) => ({ title: "", numeric }));
  const rest = frames.length - shown.length;
  const more = rest > 0 ? [`⋮ ${plural(rest, "more frame")}  ${colours.dim("--all shows them")}`] : [];
  return [`${colours.bold(phase)}: ${totals.join(", ")}`, table(columns, rows), ...more].join("\n");
}

export function describeFrames(link: Link, phases: PhaseFrames[], all: boolean): string {
  const heading = `${printable(describeLink(link))}. Times are modelled.`;
  return [heading, ...phases.map((phase) => describePhase(link, phase, all))].join("\n\n");
}
