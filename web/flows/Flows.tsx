import { useState, type JSX } from "react";
import { ALL_SETTINGS } from "../../schemes/catalog/settings.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE } from "../../schemes/shared/local-inputs.js";
import { usePlace, type Place } from "../shell/address.js";
import { TextField } from "../ui/fields.js";
import { Notice } from "../ui/Notice.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import { joinNames, oneOfEachFamily, readTargets, splitNames } from "../ui/targets.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { SeedField, seedOf } from "./SeedField.js";
import { MOST_TARGETS, Stage } from "./Stage.js";

const OPTION_KEYS = ["message", "basename", ...ALL_SETTINGS.map(({ name }) => name)];

const labelOf = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

/** The inputs and settings that at least one of the targets takes. */
function Options({ targets, place }: { targets: Target[]; place: Place }): JSX.Element {
  const takes = (input: "message" | "basename"): boolean => targets.some(({ scheme }) => scheme.inputs.includes(input));
  const own = targets.flatMap(({ scheme }) => scheme.binding.settings ?? []);
  const settings = ALL_SETTINGS.filter(({ name }) => own.some((setting) => setting.name === name));
  return (
    <div className="panel options">
      {takes("message") && (
        <div>
          <TextField
            label="Message"
            value={place.get("message") ?? DEFAULT_MESSAGE}
            onChange={(message) => place.set({ message })}
          />
          <p className="note">what is signed</p>
        </div>
      )}
      {takes("basename") && (
        <div>
          <TextField
            label="Basename"
            value={place.get("basename") ?? DEFAULT_BASENAME}
            onChange={(basename) => place.set({ basename })}
          />
          <p className="note">signatures under one basename can be linked; empty means none</p>
        </div>
      )}
      {settings.map(({ name, description }) => (
        <div key={name}>
          <TextField
            label={labelOf(name)}
            value={place.get(name) ?? ""}
            onChange={(text) => place.set({ [name]: text.trim() || undefined })}
          />
          <p className="note">{description}</p>
        </div>
      ))}
      {settings.length === 0 && !takes("message") && <p className="note">These targets take no options.</p>}
    </div>
  );
}

export default function Flows(): JSX.Element {
  const place = usePlace("");
  const [showsOptions, setShowsOptions] = useState(() => OPTION_KEYS.some((key) => place.get(key) !== undefined));
  const names = splitNames(place.get("targets") ?? joinNames(oneOfEachFamily().slice(0, 2)));
  const settings = Object.fromEntries(ALL_SETTINGS.map(({ name }) => [name, place.get(name)]));
  const { targets, problems } = readTargets(names, MOST_TARGETS, settings);
  const basename = place.get("basename");
  const inputs = { seed: seedOf(place), message: place.get("message"), basename: basename === "" ? null : basename };

  return (
    <>
      <ViewHeading title="Flows">
        Anonymous attestation and zero-knowledge identification, run in your browser. Each role is a worker, and every
        arrow carries real bytes.
      </ViewHeading>
      <div className="toolbar">
        <TargetPicker
          chosen={targets}
          most={MOST_TARGETS}
          onChoose={(chosen) => place.set({ targets: joinNames(chosen), on: undefined, step: undefined })}
        />
        <div className="row push">
          <SeedField place={place} />
          <button
            type="button"
            className="button"
            aria-expanded={showsOptions}
            onClick={() => setShowsOptions(!showsOptions)}
          >
            Options
          </button>
        </div>
      </div>
      {showsOptions && <Options targets={targets} place={place} />}
      {problems.map((problem) => (
        <Notice key={problem}>{problem}</Notice>
      ))}
      {targets.length > 0 ? (
        <Stage targets={targets} inputs={inputs} place={place} isFigure={false} />
      ) : (
        <p className="empty">Add up to four targets to see them side by side.</p>
      )}
    </>
  );
}
