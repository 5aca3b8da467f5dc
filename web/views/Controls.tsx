import { useState, type JSX } from "react";
import type { Scheme } from "../../schemes/definition.js";
import { SCHEMES } from "../../schemes/list.js";
import { DEFAULT_BASENAME } from "../../schemes/local-inputs.js";
import { targetsOf } from "../../schemes/targets.js";
import type { Findings, Request } from "../experiment.js";

interface PickerProps {
  scheme: Scheme;
  chosen: string[];
  onChoose: (targets: string[]) => void;
}

function SchemePicker({ scheme, chosen, onChoose }: PickerProps): JSX.Element {
  const toggle = (name: string): void =>
    onChoose(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
  return (
    <fieldset className="scheme">
      <legend>{scheme.title}</legend>
      <p>{scheme.summary}</p>
      <div className="chips">
        {targetsOf(scheme).map(({ name, choice }) => (
          <label key={name} className="chip">
            <input type="checkbox" aria-label={name} checked={chosen.includes(name)} onChange={() => toggle(name)} />
            {[choice.set, ...choice.options].join("+")}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}

function TextField({ label, value, placeholder, onChange }: TextFieldProps): JSX.Element {
  return (
    <label className="field">
      {label}
      <input
        type="text"
        value={value}
        placeholder={placeholder}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}

interface ControlsProps {
  request: Request;
  progress: Findings["progress"];
  onRequest: (request: Request) => void;
}

export function Controls({ request, progress, onRequest }: ControlsProps): JSX.Element {
  const [seed, setSeed] = useState(request.seed);
  const [message, setMessage] = useState(request.message);
  const [basename, setBasename] = useState(request.basename ?? DEFAULT_BASENAME);
  const start = (targets: string[]): void =>
    onRequest({ targets, seed: seed.trim(), message, basename: basename || null });

  return (
    <form
      className="panel controls"
      onSubmit={(event) => {
        event.preventDefault();
        start(request.targets);
      }}
    >
      <div className="schemes">
        {SCHEMES.map((scheme) => (
          <SchemePicker key={scheme.binding.scheme} scheme={scheme} chosen={request.targets} onChoose={start} />
        ))}
      </div>
      <div className="inputs">
        <TextField label="Seed" value={seed} placeholder="none: fresh keys each run" onChange={setSeed} />
        <TextField label="Message to attest" value={message} onChange={setMessage} />
        <TextField label="Basename" value={basename} placeholder="none: cannot be linked" onChange={setBasename} />
        <button type="submit" className="primary" disabled={request.targets.length === 0}>
          Run again
        </button>
        <div className="progress">
          <span role="status">{progress?.label}</span>
          {progress && <progress aria-label="Progress" value={progress.fraction} />}
        </div>
      </div>
    </form>
  );
}
