import type { JSX } from "react";
import { SCHEMES } from "../../schemes/catalog/list.js";
import { defaultTargetOf } from "../../schemes/catalog/targets.js";
import { useViewState } from "../shell/address.js";
import { Checkbox, chosenKey, OptionalField, Segments } from "../ui/controls.js";
import { Notices } from "../ui/Notice.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import { joinNames, readTargets, splitNames } from "../ui/targets.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { FitPanel } from "./FitPanel.js";
import { DEFAULTS, SCENARIOS } from "./question.js";

const MOST_TARGETS = 12;

const RESET = {
  targets: undefined,
  link: undefined,
  rate: undefined,
  device: undefined,
  clock: undefined,
  ram: undefined,
};

export default function Fit(): JSX.Element {
  const state = useViewState();
  const scenario = chosenKey(SCENARIOS, state.get("scenario"));
  const usual = SCHEMES.filter(({ family }) => family === DEFAULTS[scenario].family).map(defaultTargetOf);
  const settings = {
    soundness: state.get("soundness"),
    revoked: state.get("revoked"),
    revokedSignatures: state.get("revokedSignatures"),
  };
  const names = splitNames(state.get("targets") ?? joinNames(usual));
  const { targets, problems } = readTargets(names, MOST_TARGETS, settings);
  const lacksBasename = state.get("basename") === "none";
  const setting = (name: keyof typeof settings, label: string, placeholder: string): JSX.Element | false =>
    targets.some(({ scheme }) => scheme.binding.settings?.some((own) => own.name === name)) && (
      <OptionalField label={label} state={state} name={name} placeholder={placeholder} />
    );

  return (
    <>
      <ViewHeading title="Fit">
        Will it fit on your card or TPM, over your link, in your time? And what takes the longest?
      </ViewHeading>
      <div className="toolbar">
        <Segments
          label="Question"
          value={scenario}
          choices={SCENARIOS}
          onChange={(next) => state.set({ ...RESET, scenario: next })}
        />
        {setting("soundness", "A cheat's odds", "each set's own")}
        {setting("revoked", "Revoked keys", "none")}
        {setting("revokedSignatures", "Revoked signatures", "none")}
        {targets.some(({ scheme }) => scheme.inputs.includes("basename")) && (
          <Checkbox checked={lacksBasename} onChange={(isOn) => state.set({ basename: isOn ? "none" : undefined })}>
            No basename
          </Checkbox>
        )}
      </div>
      <TargetPicker chosen={targets} most={MOST_TARGETS} onChoose={(list) => state.set({ targets: list })} />
      <Notices texts={problems} />
      <FitPanel scenario={scenario} targets={targets} lacksBasename={lacksBasename} state={state} />
    </>
  );
}
