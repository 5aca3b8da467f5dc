import { useState, type JSX } from "react";
import { unique } from "../../common/collections.js";
import { messageOf } from "../../common/errors.js";
import { formatBytes, formatClock, formatCount, formatMs, formatRate } from "../../common/format.js";
import { DEVICE_FILE } from "../../sizing/devices/device.js";
import { resolveDevice } from "../../sizing/devices/presets.js";
import { LINK_FILE } from "../../sizing/links/link.js";
import { resolveLink } from "../../sizing/links/presets.js";
import type { ViewState } from "../shell/address.js";
import { FileButton, SelectField, Slider, type Choice } from "../ui/controls.js";
import { readChosenFile } from "../ui/files.js";
import { Problem } from "../ui/Notice.js";
import { RANGES, type OwnParts, type Quantity, type Question } from "./question.js";

const STOPS_OF_A_DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** A quantity spans several powers of ten, so its slider stops at round numbers, and at the present value. */
function stopsOf(key: Quantity, value: number): number[] {
  const { least, most } = RANGES[key];
  const stops = [value];
  for (let decade = Math.floor(Math.log10(least)); decade <= Math.log10(most); decade++) {
    stops.push(
      ...STOPS_OF_A_DECADE.map((stop) => Number(`${stop}e${decade}`)).filter((stop) => stop >= least && stop <= most),
    );
  }
  return [...new Set(stops)].sort((one, other) => one - other);
}

interface FitControlsProps {
  question: Question;
  state: ViewState;
  onOwnPart: (part: OwnParts) => void;
}

const choicesOf = (parts: { name: string; title: string }[]): Choice[] => parts.map(({ name, title }) => [name, title]);

export function FitControls({ question, state, onOwnPart }: FitControlsProps): JSX.Element {
  const { scenario, link, device } = question;
  const [problem, setProblem] = useState<string>();
  const chooseLink = (name: string): void => state.set({ link: name, rate: undefined });
  const chooseDevice = (name: string): void => state.set({ device: name, clock: undefined, ram: undefined });

  function slider(key: Quantity, label: string, value: number, format: (value: number) => string): JSX.Element {
    const stops = stopsOf(key, value);
    const move = (at: number): void => state.set({ [key]: `${stops[at] ?? value}` });
    return (
      <Slider label={label} value={stops.indexOf(value)} most={stops.length - 1} text={format(value)} onChange={move} />
    );
  }

  /** RAM comes in powers of two, up to the chip's own. */
  function ramSlider(): JSX.Element {
    const [value, most] = [device.ramBytes ?? 0, resolveDevice(device.name).ramBytes ?? 0];
    const powers = Array.from(
      { length: Math.ceil(Math.log2(most / RANGES.ram.least)) },
      (_, at) => RANGES.ram.least << at,
    );
    const stops = unique([...powers, value, most]).sort((one, other) => one - other);
    const move = (at: number): void => state.set({ ram: `${stops[at] ?? value}` });
    return (
      <Slider
        label="Its RAM"
        value={stops.indexOf(value)}
        most={stops.length - 1}
        text={formatBytes(value)}
        onChange={move}
      />
    );
  }

  async function load(kind: keyof OwnParts, file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      const part: OwnParts =
        kind === "link"
          ? { link: resolveLink(await readChosenFile(LINK_FILE, file)) }
          : { device: resolveDevice(await readChosenFile(DEVICE_FILE, file)) };
      onOwnPart(part);
      if (part.link) chooseLink(part.link.name);
      if (part.device) chooseDevice(part.device.name);
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <div className="panel stack pinned">
      {scenario !== "vehicles" && slider("budget", "Budget", question.budgetMs, formatMs)}
      {scenario === "vehicles" && slider("senders", "Vehicles", question.senders, formatCount)}
      {scenario === "vehicles" && slider("messages", "Messages a second, of each", question.messagesPerSecond, String)}
      <SelectField label="Link" value={link.name} choices={choicesOf(question.links)} onChange={chooseLink} />
      {slider("rate", "Its rate", link.bitsPerSecond, formatRate)}
      <SelectField
        label="Card or TPM"
        value={device.name}
        choices={choicesOf(question.devices)}
        onChange={chooseDevice}
      />
      {device.clockHz !== null && slider("clock", "Its clock", device.clockHz, formatClock)}
      {device.kind === "emulated" && ramSlider()}
      <div className="row compact">
        <FileButton onChoose={([file]) => void load("link", file)}>Open a link file</FileButton>
        <FileButton onChoose={([file]) => void load("device", file)}>Open a device file</FileButton>
      </div>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
