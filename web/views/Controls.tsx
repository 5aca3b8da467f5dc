import { useState, type JSX } from "react";
import { DEFAULT_BASENAME } from "../../schemes/local-inputs.js";
import { withSettings } from "../../schemes/settings.js";
import { resolveTarget } from "../../schemes/targets.js";
import { messageOf } from "../../wasm/bindings/errors.js";
import type { Findings, Request } from "../experiment.js";
import { TargetPicker } from "./TargetPicker.js";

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
  const [soundness, setSoundness] = useState("");
  const [problem, setProblem] = useState<string>();

  function start(targets: string[]): void {
    const settings = { soundness: soundness.trim() || undefined };
    try {
      for (const name of targets) withSettings(resolveTarget(name), settings);
    } catch (error) {
      return setProblem(messageOf(error));
    }
    setProblem(undefined);
    onRequest({ targets, settings, seed: seed.trim(), message, basename: basename || null });
  }

  return (
    <form
      className="panel controls"
      onSubmit={(event) => {
        event.preventDefault();
        start(request.targets);
      }}
    >
      <TargetPicker chosen={request.targets} onChoose={start} />
      <div className="inputs">
        <TextField label="Seed" value={seed} placeholder="none: fresh keys" onChange={setSeed} />
        <TextField label="Soundness" value={soundness} placeholder="such as 2^-32" onChange={setSoundness} />
        <TextField label="Message to sign" value={message} onChange={setMessage} />
        <TextField label="Basename" value={basename} placeholder="none: cannot be linked" onChange={setBasename} />
        <button type="submit" className="primary" disabled={request.targets.length === 0}>
          Run again
        </button>
        <div className="progress">
          <span role="status">{progress?.label}</span>
          {progress && <progress aria-label="Progress" value={progress.fraction} />}
        </div>
      </div>
      {problem && (
        <p role="alert" className="problem">
          {problem}
        </p>
      )}
    </form>
  );
}
