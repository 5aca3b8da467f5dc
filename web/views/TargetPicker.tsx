import { useState, type JSX } from "react";
import { formatStrength } from "../../bench/format.js";
import type { Family } from "../../schemes/definition.js";
import { SCHEMES } from "../../schemes/list.js";
import { resolveTarget, targetsOf, type Target } from "../../schemes/targets.js";

const FAMILY_TITLES: Record<Family, string> = {
  daa: "Anonymous attestation",
  identification: "Identification",
  signature: "Signatures",
  primitive: "Building blocks",
};

const FAMILIES = [...new Set(SCHEMES.map(({ family }) => family))];

function describeChoice({ scheme, choice }: Target): string {
  const strength = scheme.strength(choice);
  return [choice.set, ...choice.options].join("+") + (strength ? ` (${formatStrength(strength)})` : "");
}

function firstNotChosen(chosen: string[]): Target {
  const defaults = SCHEMES.map(({ binding }) => resolveTarget(binding.scheme));
  return defaults.find(({ name }) => !chosen.includes(name)) ?? resolveTarget(chosen[0] ?? "");
}

interface TargetPickerProps {
  chosen: string[];
  onChoose: (targets: string[]) => void;
}

export function TargetPicker({ chosen, onChoose }: TargetPickerProps): JSX.Element {
  const [offered, setOffered] = useState(() => firstNotChosen(chosen));
  const offer = (event: { target: HTMLSelectElement }): void => setOffered(resolveTarget(event.target.value));

  return (
    <div className="picker">
      <ul className="chips" aria-label="Chosen targets">
        {chosen.map((name) => (
          <li key={name} className="chip">
            {name}
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={() => onChoose(chosen.filter((other) => other !== name))}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      <div className="adder">
        <label className="field">
          Scheme
          <select value={offered.scheme.binding.scheme} onChange={offer}>
            {FAMILIES.map((family) => (
              <optgroup key={family} label={FAMILY_TITLES[family]}>
                {SCHEMES.filter((scheme) => scheme.family === family).map(({ binding, title }) => (
                  <option key={binding.scheme} value={binding.scheme}>
                    {title}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
        <label className="field wide">
          Parameter set
          <select value={offered.name} onChange={offer}>
            {targetsOf(offered.scheme).map((target) => (
              <option key={target.name} value={target.name}>
                {describeChoice(target)}
              </option>
            ))}
          </select>
        </label>
        <button
          type="button"
          className="secondary"
          disabled={chosen.includes(offered.name)}
          onClick={() => onChoose([...chosen, offered.name])}
        >
          Add
        </button>
        <p className="note">{offered.scheme.summary}</p>
      </div>
    </div>
  );
}
