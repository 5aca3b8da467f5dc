import { useState, type JSX } from "react";
import { messageOf } from "../../common/errors.js";
import { DEVICE_FILE } from "../../sizing/devices/device.js";
import { DEVICES, resolveDevice } from "../../sizing/devices/presets.js";
import { LINK_FILE } from "../../sizing/links/link.js";
import { LINKS, resolveLink } from "../../sizing/links/presets.js";
import type { ViewState } from "../shell/address.js";
import { FileButton, SelectField, type Choice } from "../ui/controls.js";
import { readChosenFile } from "../ui/files.js";
import { Notices, Problem } from "../ui/Notice.js";
import { QuantityField } from "./QuantityField.js";
import { OWN_FILE, suits, type Quantity, type Question } from "./question.js";

/** Each gives a file's content, having made sure that it can be used. */
const READERS = {
  async link(file: File): Promise<object> {
    const content = await readChosenFile(LINK_FILE, file);
    resolveLink(content);
    return content;
  },
  async device(file: File): Promise<object> {
    const content = await readChosenFile(DEVICE_FILE, file);
    resolveDevice(content);
    return content;
  },
};

/** These keys of the address edit a link or a device, and so do not outlast a change of it. */
const EDITS = { link: { rate: undefined }, device: { clock: undefined, ram: undefined } };

interface ControlsProps {
  question: Question;
  state: ViewState;
}

interface PartFieldProps extends ControlsProps {
  kind: keyof typeof READERS;
  label: string;
  presets: readonly { name: string; title: string }[];
}

/** Chooses a link or a device: a preset, or the user's file. */
function PartField({ kind, label, presets, question, state }: PartFieldProps): JSX.Element {
  const [fault, setFault] = useState<string>();
  const [chosen, own] = [question.chosen[kind], question.own[kind]];
  const value = chosen === own ? OWN_FILE : chosen.name;
  const listed = chosen === own || presets.some(({ name }) => name === value) ? presets : [chosen, ...presets];
  const choices = listed.map(({ name, title }): Choice => [name, title]);

  async function open(file: File): Promise<void> {
    try {
      state.set({ ...EDITS[kind], [kind]: OWN_FILE, [`${kind}File`]: JSON.stringify(await READERS[kind](file)) });
      setFault(undefined);
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  return (
    <div className="stack part">
      <SelectField
        label={label}
        value={value}
        choices={own ? [[OWN_FILE, `Your file: ${own.title}`], ...choices] : choices}
        onChange={(name) => state.set({ ...EDITS[kind], [kind]: name })}
      />
      <div className="compact">
        <FileButton onChoose={([file]) => file && void open(file)}>Open a {kind} file</FileButton>
      </div>
      {fault && <Problem>{fault}</Problem>}
      <Notices texts={[kind, `${kind}File`].flatMap((key) => question.problems[key] ?? [])} />
    </div>
  );
}

export function FitControls(props: ControlsProps): JSX.Element {
  const { question, state } = props;
  const { scenario, link, device, chosen, problems } = question;
  const isBroadcast = scenario === "vehicles";

  /** A quantity that does not apply has no field, but what the address says of it may still be wrong. */
  function field(name: Quantity, value: number | false | null, limits = {}): JSX.Element {
    if (!value) return <Notices texts={[problems[name] ?? []].flat()} />;
    return <QuantityField name={name} value={value} {...limits} problem={problems[name]} state={state} />;
  }

  return (
    <div className="panel stack pinned">
      {field("budget", !isBroadcast && question.budgetMs)}
      {field("senders", isBroadcast && question.senders)}
      {field("messages", isBroadcast && question.messagesPerSecond)}
      <PartField kind="link" label="Link" presets={LINKS.filter((one) => suits(scenario, one))} {...props} />
      {field("rate", link.bitsPerSecond, { own: chosen.link.bitsPerSecond })}
      <PartField kind="device" label="Card or TPM" presets={DEVICES} {...props} />
      {field("clock", device.clockHz, { own: chosen.device.clockHz })}
      {field("ram", device.kind === "emulated" && device.ramBytes, {
        own: chosen.device.ramBytes,
        most: chosen.device.ramBytes,
      })}
    </div>
  );
}
