import type { JSX } from "react";
import { SCHEMES } from "../../schemes/catalog/list.js";
import { defaultTargetOf } from "../../schemes/catalog/targets.js";
import { usePlace } from "../shell/address.js";
import { chosenKey, Segments, TextField } from "../ui/fields.js";
import { Notice } from "../ui/Notice.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import { joinNames, readTargets, splitNames } from "../ui/targets.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { FitPanel } from "./FitPanel.js";
import { DEFAULTS, SCENARIOS } from "./question.js";

const MOST_TARGETS = 12;

const FRESH_START = { targets: undefined, link: undefined, rate: undefined, device: undefined, clock: undefined };

export default function Fit(): JSX.Element {
  const place = usePlace("");
  const scenario = chosenKey(SCENARIOS, place.get("scenario"));
  const usual = SCHEMES.filter(({ family }) => family === DEFAULTS[scenario].family).map(defaultTargetOf);
  const settings = { soundness: place.get("soundness"), revoked: place.get("revoked") };
  const { targets, problems } = readTargets(
    splitNames(place.get("targets") ?? joinNames(usual)),
    MOST_TARGETS,
    settings,
  );
  const setting = (name: keyof typeof settings, label: string, placeholder: string): JSX.Element | false =>
    targets.some(({ scheme }) => scheme.binding.settings?.some((own) => own.name === name)) && (
      <TextField
        label={label}
        value={settings[name] ?? ""}
        placeholder={placeholder}
        onChange={(text) => place.set({ [name]: text.trim() || undefined })}
      />
    );

  return (
    <>
      <ViewHeading title="Fit">
        Will it fit on your card, over your link, in your time? And what takes the longest?
      </ViewHeading>
      <div className="toolbar">
        <Segments
          label="Question"
          value={scenario}
          choices={SCENARIOS}
          onChange={(next) => place.set({ ...FRESH_START, scenario: next })}
        />
        {setting("soundness", "A cheat's odds", "each set's own")}
        {setting("revoked", "Revoked keys", "none")}
      </div>
      <TargetPicker
        chosen={targets}
        most={MOST_TARGETS}
        onChoose={(chosen) => place.set({ targets: joinNames(chosen) })}
      />
      {problems.map((problem) => (
        <Notice key={problem}>{problem}</Notice>
      ))}
      <FitPanel scenario={scenario} targets={targets} place={place} />
    </>
  );
}
