import type { JSX } from "react";
import { chooseTargets } from "../../schemes/catalog/terms.js";
import { useViewState, type StateChanges } from "../shell/address.js";
import { Checkbox, chosenKey, OptionalField, Segments } from "../ui/controls.js";
import { Notices } from "../ui/Notice.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import { applySettings, readTargets, splitNames, takesSetting, TERMS } from "../ui/targets.js";
import { UnreadKeys, UnreadValues } from "../ui/Unread.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { FitPanel } from "./FitPanel.js";
import { DEFAULTS, QUANTITIES, readQuestion, SCENARIOS, type Scenario } from "./question.js";

/** The largest preset, identification as published, must fit. */
const MOST_TARGETS = 16;

const SETTINGS = {
  soundness: { label: "A cheat's odds", placeholder: "each set's own" },
  revoked: { label: "Revoked keys", placeholder: "none" },
  revokedSignatures: { label: "Revoked signatures", placeholder: "none" },
};

/** Each question has its own values for these keys. */
const OF_SCENARIO = ["targets", "link", "device", "basename", ...Object.keys({ ...QUANTITIES, ...SETTINGS })];
const KEYS = ["scenario", "terms", "linkFile", "deviceFile", ...OF_SCENARIO];

/** A question that the reader leaves keeps its values here, and gets them back on a return. */
const left: Partial<Record<Scenario, StateChanges>> = {};

export default function Fit(): JSX.Element {
  const state = useViewState();
  const scenario = chosenKey(SCENARIOS, state.get("scenario"));
  const terms = chosenKey(TERMS, state.get("terms"));
  const names = state.get("targets");
  const { targets: plain, problems } =
    names === undefined
      ? { ...chooseTargets(DEFAULTS[scenario].family, { asPublished: terms === "published" }), problems: [] }
      : readTargets(splitNames(names), MOST_TARGETS);
  const valuesOf = (keys: string[], get = state.get): StateChanges =>
    Object.fromEntries(keys.map((key) => [key, get(key)]));
  const { targets, refused } = applySettings(plain, valuesOf(Object.keys(SETTINGS)));
  const lacksBasename = state.get("basename") === "none";
  const question = readQuestion(scenario, state.get);
  // The usual device depends on the targets, and must not change along with them.
  const choose = (list: string): void =>
    state.set({ targets: list, device: state.get("device") ?? question.device.name });

  function ask(next: Scenario): void {
    left[scenario] = valuesOf(OF_SCENARIO);
    state.set({ ...valuesOf(OF_SCENARIO, (key) => left[next]?.[key]), scenario: next });
  }

  return (
    <>
      <ViewHeading title="Fit">
        Will it fit on your card or TPM, over your link, in your time? And what takes the longest?
      </ViewHeading>
      <UnreadKeys known={KEYS} />
      <div className="toolbar">
        <Segments label="Question" value={scenario} choices={SCENARIOS} onChange={ask} />
        <Segments<string>
          label="Which sets"
          value={names === undefined ? terms : ""}
          choices={TERMS}
          onChange={(next) => state.set({ terms: next, targets: undefined })}
        />
        {Object.entries(SETTINGS).map(
          ([name, field]) =>
            (takesSetting(targets, name) || name in refused) && (
              <OptionalField key={name} {...field} state={state} name={name} problem={refused[name]} />
            ),
        )}
        {targets.some(({ scheme }) => scheme.inputs.includes("basename")) && (
          <Checkbox checked={lacksBasename} onChange={(isOn) => state.set({ basename: isOn ? "none" : undefined })}>
            No basename
          </Checkbox>
        )}
      </div>
      <UnreadValues state={state} used={{ scenario, terms, basename: lacksBasename ? "none" : undefined }} />
      <TargetPicker chosen={targets} most={MOST_TARGETS} onChoose={choose} />
      <Notices texts={problems} />
      <FitPanel question={question} targets={targets} lacksBasename={lacksBasename} state={state} />
    </>
  );
}
