import type { JSX } from "react";
import { selectTargets } from "../../schemes/catalog/targets.js";
import { usePlace } from "../shell/address.js";
import { chosenKey, Segments } from "../ui/fields.js";
import { Notice } from "../ui/Notice.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import { joinNames, oneOfEachFamily, readTargets, splitNames } from "../ui/targets.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { Workbench } from "./Workbench.js";

const MOST_TARGETS = 24;

/** All but the last stand for the default target of each of their schemes. */
const SCOPES = {
  all: "All",
  daa: "Attestation",
  identification: "Identification",
  signature: "Signatures",
  own: "Choose",
};

export default function Compare(): JSX.Element {
  const place = usePlace("");
  const names = place.get("targets");
  const scope = names === undefined ? chosenKey(SCOPES, place.get("scope")) : "own";
  const { targets, problems } =
    scope === "own"
      ? readTargets(splitNames(names ?? ""), MOST_TARGETS)
      : { targets: selectTargets(scope === "all" ? [] : scope), problems: [] };

  function choose(next: keyof typeof SCOPES): void {
    if (next === "own") place.set({ scope: undefined, targets: names ?? joinNames(oneOfEachFamily()) });
    else place.set({ scope: next, targets: undefined });
  }

  return (
    <>
      <ViewHeading title="Compare">What each scheme costs in time and bytes, here and on other machines.</ViewHeading>
      {problems.map((problem) => (
        <Notice key={problem}>{problem}</Notice>
      ))}
      <Workbench targets={targets} place={place}>
        <Segments label="What to time" value={scope} choices={SCOPES} onChange={choose} />
        {scope === "own" && (
          <TargetPicker
            chosen={targets}
            most={MOST_TARGETS}
            onChoose={(chosen) => place.set({ targets: joinNames(chosen) })}
          />
        )}
      </Workbench>
    </>
  );
}
