import { useId, useState, type JSX, type ReactNode } from "react";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface TextFieldProps extends FieldProps<string> {
  placeholder?: string;
  /** Reports each keystroke. Otherwise it reports on Enter or when it is left, since a change may start a run. */
  isLive?: boolean;
}

export function TextField({ label, value, placeholder, isLive = false, onChange }: TextFieldProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  function commit(): void {
    if (draft !== undefined && draft !== value) onChange(draft);
    setDraft(undefined);
  }
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="text"
        value={draft ?? value}
        placeholder={placeholder}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => (isLive ? onChange : setDraft)(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === "Enter" && commit()}
      />
    </label>
  );
}

export function SelectField({
  label,
  value,
  onChange,
  children,
}: FieldProps<string> & { children: ReactNode }): JSX.Element {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value)}>
        {children}
      </select>
    </div>
  );
}

interface SliderProps extends FieldProps<number> {
  least?: number;
  most: number;
  /** The value in words, shown beside the label. */
  text: string;
}

export function Slider({ label, value, least = 0, most, text, onChange }: SliderProps): JSX.Element {
  const id = useId();
  return (
    <div className="field slider">
      <span>
        <label htmlFor={id}>{label}</label> <b>{text}</b>
      </span>
      <input
        id={id}
        type="range"
        min={least}
        max={most}
        value={value}
        aria-valuetext={text}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
    </div>
  );
}

/** One of a few. `choices` maps each value to its words. */
export function Segments<Value extends string>(
  props: FieldProps<Value> & { choices: Partial<Record<Value, string>> },
): JSX.Element {
  const { label, value, choices, onChange } = props;
  return (
    <div className="segments" role="group" aria-label={label}>
      {(Object.keys(choices) as Value[]).map((choice) => (
        <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {choices[choice]}
        </button>
      ))}
    </div>
  );
}

/** The key that the address names, or else the first. */
export function chosenKey<Key extends string>(choices: Partial<Record<Key, unknown>>, text: string | undefined): Key {
  const keys = Object.keys(choices) as Key[];
  return keys.find((key) => key === text) ?? (keys[0] as Key);
}
