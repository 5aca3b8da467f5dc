import { useState, type JSX } from "react";
import { messageOf } from "../../common/errors.js";
import { formatClock, formatCount, formatMs, formatRate } from "../../common/format.js";
import { DEVICE_FILE } from "../../sizing/devices/device.js";
import { resolveDevice } from "../../sizing/devices/presets.js";
import { LINK_FILE } from "../../sizing/links/link.js";
import { resolveLink } from "../../sizing/links/presets.js";
import type { Place } from "../shell/address.js";
import { SelectField } from "../ui/fields.js";
import { FileButton } from "../ui/FileButton.js";
import { readChosenFile } from "../ui/files.js";
import { Problem } from "../ui/Notice.js";
import { LogSlider } from "./LogSlider.js";
import { RANGES, type OwnParts, type Question } from "./question.js";

interface FitControlsProps {
  question: Question;
  place: Place;
  onOwnPart: (part: OwnParts) => void;
}

const optionsOf = (parts: { name: string; title: string }[]): JSX.Element[] =>
  parts.map(({ name, title }) => (
    <option key={name} value={name}>
      {title}
    </option>
  ));

export function FitControls({ question, place, onOwnPart }: FitControlsProps): JSX.Element {
  const { scenario, link, device } = question;
  const [problem, setProblem] = useState<string>();
  const chooseLink = (name: string): void => place.set({ link: name, rate: undefined });
  const chooseDevice = (name: string): void => place.set({ device: name, clock: undefined });

  const slider = (
    key: keyof typeof RANGES,
    label: string,
    value: number,
    format: (value: number) => string,
  ): JSX.Element => (
    <LogSlider
      label={label}
      value={value}
      range={RANGES[key]}
      format={format}
      onChange={(next) => place.set({ [key]: `${next}` })}
    />
  );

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
      {scenario === "tap" && slider("budget", "Budget", question.budgetMs, formatMs)}
      {scenario === "vehicles" && slider("senders", "Vehicles", question.senders, formatCount)}
      {scenario === "vehicles" && slider("messages", "Messages a second, of each", question.messagesPerSecond, String)}
      <SelectField label="Link" value={link.name} onChange={chooseLink}>
        {optionsOf(question.links)}
      </SelectField>
      {slider("rate", "Its rate", link.bitsPerSecond, formatRate)}
      <SelectField label="Card or TPM" value={device.name} onChange={chooseDevice}>
        {optionsOf(question.devices)}
      </SelectField>
      {device.clockHz !== null && slider("clock", "Its clock", device.clockHz, formatClock)}
      <div className="row compact">
        <FileButton onChoose={([file]) => void load("link", file)}>Open a link file</FileButton>
        <FileButton onChoose={([file]) => void load("device", file)}>Open a device file</FileButton>
      </div>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
