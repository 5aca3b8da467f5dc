import { sum } from "simple-statistics";
import { unique } from "../../common/collections.js";
import { formatMs, plural } from "../../common/format.js";
import { toHex } from "../../common/hex.js";
import { figures, paragraph, table, words, type Column, type Sheet, type Table } from "../../common/sheet/sheet.js";
import type { Device } from "../../sizing/devices/device.js";
import { describeDevice } from "../../sizing/devices/presets.js";
import { frameMessages, linkEnds, type Frame } from "../../sizing/links/frames.js";
import type { Link } from "../../sizing/links/link.js";
import { describeLink, formatLineBytes } from "../../sizing/links/presets.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";
import { timeCell } from "./cells.js";

const MOST_FRAMES_SHOWN = 16;
const MOST_FIELDS_SHOWN = 10;
const MOST_BYTES_SHOWN = 4;

interface PhaseFrames {
  phase: string;
  /** Each with the name of the message that it helps to carry. */
  frames: (Frame & { carries: string | null })[];
}

function presetsSheet(command: string, rows: string[][]): Sheet {
  const columns: Column[] = [...words("Name", "What it is"), { title: "Source", kind: "below" }];
  const hint = paragraph(`"attestlab ${command} NAME > mine.json" writes one as a file to edit.`);
  return { title: `attestlab ${command}`, blocks: [table("", columns, rows), hint] };
}

export function linksSheet(links: readonly Link[]): Sheet {
  return presetsSheet(
    "links",
    links.map((link) => [link.name, describeLink(link), link.source]),
  );
}

export function devicesSheet(devices: readonly Device[]): Sheet {
  const covered = ({ costs }: Device): string =>
    costs.length > 0 ? `, for ${unique(costs.map(({ target }) => target)).join(", ")}` : "";
  return presetsSheet(
    "devices",
    devices.map((device) => [device.name, describeDevice(device) + covered(device), device.source]),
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
    return `${name} ${toHex(isCut ? bytes.subarray(0, MOST_BYTES_SHOWN) : bytes)}${isCut ? "…" : ""}`;
  });
  return (all || fields.length <= MOST_FIELDS_SHOWN ? fields : [...fields.slice(0, MOST_FIELDS_SHOWN), "…"]).join("  ");
}

function phaseTable(link: Link, { phase, frames }: PhaseFrames, all: boolean): Table {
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
    timeCell(frame.ms),
    fieldsCell(frame, all),
  ]);
  const columns: Column[] = [
    ...words("Route", "Carries", "Frame"),
    ...figures("Size", "Time"),
    { title: "Fields", kind: "below" },
  ];
  const rest = frames.length - shown.length;
  return table(
    `${phase}: ${totals.join(", ")}`,
    columns,
    rows,
    rest > 0 ? [`⋮ ${plural(rest, "more frame")}; --all shows them.`] : [],
  );
}

export function framesSheet(link: Link, phases: PhaseFrames[], all: boolean): Sheet {
  const opening = paragraph(`${describeLink(link)}. Times are modelled.`);
  return { title: "attestlab frames", blocks: [opening, ...phases.map((phase) => phaseTable(link, phase, all))] };
}
