import { sum } from "simple-statistics";
import { toHex } from "../../common/bytes.js";
import { groupBy, unique } from "../../common/collections.js";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { figures, paragraph, table, words } from "../../common/sheet/blocks.js";
import type { Column, Sheet, Table } from "../../common/sheet/sheet.js";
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
  /** Each frame has the name of the message that it helps to carry. */
  frames: (Frame & { carries: string | null })[];
}

function presetsSheet<Preset extends Link | Device>(
  command: string,
  presets: readonly Preset[],
  describe: (preset: Preset) => string,
): Sheet {
  const columns: Column[] = [...words("Name", "What it is"), { title: "Source", kind: "below" }];
  const rows = presets.map((preset) => [preset.name, describe(preset), preset.source]);
  const hint = paragraph(`"attestlab ${command} NAME > mine.json" writes one as a file to edit.`);
  return { title: `attestlab ${command}`, blocks: [table("", columns, rows), hint] };
}

export const linksSheet = (links: readonly Link[]): Sheet => presetsSheet("links", links, describeLink);

function describeAbility({ ramBytes, commands, curves, costs }: Device): string {
  const counted = commands === "tpm2" ? "what a real TPM 2.0 plays" : "point multiplications";
  const covered = [
    ...unique(costs.map(({ target }) => target)),
    ...(curves.length > 0 ? [`${counted} on ${curves.join(" and ")}`] : []),
  ];
  const ram = ramBytes === null ? "" : `, with ${formatBytes(ramBytes)} of RAM`;
  return ram + (covered.length > 0 ? `, for ${covered.join(", ")}` : "");
}

export const devicesSheet = (devices: readonly Device[]): Sheet =>
  presetsSheet("devices", devices, (device) => describeDevice(device) + describeAbility(device));

export function framesByPhase(link: Link, messages: readonly Message[], roles: readonly string[]): PhaseFrames[] {
  const phases = [...groupBy(messages, ({ phase }) => phase)].map(([phase, own]) => {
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
  const size = formatLineBytes(link, sum(frames.map(({ bytes }) => bytes.length)));
  const title = `${phase}: ${plural(frames.length, "frame")}, ${size}, ${formatMs(sum(frames.map(({ ms }) => ms)))}`;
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
  return table(title, columns, rows, rest > 0 ? [`⋮ ${plural(rest, "more frame")}; --all shows them.`] : []);
}

export function framesSheet(link: Link, phases: PhaseFrames[], all: boolean): Sheet {
  const opening = paragraph(`${describeLink(link)}. Times are modelled.`);
  return { title: "attestlab frames", blocks: [opening, ...phases.map((phase) => phaseTable(link, phase, all))] };
}
