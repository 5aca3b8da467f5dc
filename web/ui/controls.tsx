import { useId, useRef, useState, type ComponentProps, type JSX, type ReactNode } from "react";
import type { ViewState } from "../shell/address.js";
import { Icon, type IconName } from "./Icon.js";

type ButtonProps = ComponentProps<"button">;

export function Button({ className = "", ...rest }: ButtonProps): JSX.Element {
  return <button type="button" className={`button ${className}`} {...rest} />;
}

interface IconButtonProps extends ButtonProps {
  icon: IconName;
  label: string;
}

export function IconButton({ icon, label, className = "", ...rest }: IconButtonProps): JSX.Element {
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

interface FileButtonProps {
  children: ReactNode;
  takesSeveral?: boolean;
  onChoose: (files: File[]) => void;
}

export function FileButton({ children, takesSeveral = false, onChoose }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{children}</Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={takesSeveral}
        onChange={({ target }) => {
          onChoose(Array.from(target.files ?? []));
          target.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

type InputProps = Pick<ComponentProps<"input">, "placeholder" | "inputMode" | "maxLength">;

interface TextFieldProps extends FieldProps<string>, InputProps {
  className?: string;
  /** A live field reports each keystroke. Others wait for Enter or a loss of focus, since a change may start a run. */
  isLive?: boolean;
  /** What is wrong with the value stands right under it. */
  problem?: string | undefined;
}

export function TextField(props: TextFieldProps): JSX.Element {
  const { label, value, className = "", isLive, problem, onChange, ...input } = props;
  const id = useId();
  const [draft, setDraft] = useState<string>();
  function commit(): void {
    if (draft !== undefined && draft !== value) onChange(draft);
    setDraft(undefined);
  }
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={draft ?? value}
        {...input}
        aria-describedby={problem && `${id}-problem`}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => (isLive ? onChange : setDraft)(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === "Enter" && commit()}
      />
      {problem && (
        <p id={`${id}-problem`} className="field-problem" role="status">
          {problem}
        </p>
      )}
    </div>
  );
}

interface OptionalFieldProps extends InputProps {
  label: string;
  state: ViewState;
  name: string;
  problem?: string | undefined;
}

/** This field edits the key `name` of a view's state, and removes the key when it is left blank. */
export function OptionalField({ state, name, ...field }: OptionalFieldProps): JSX.Element {
  const change = (text: string): void => state.set({ [name]: text.trim() || undefined });
  return <TextField {...field} value={state.get(name) ?? ""} onChange={change} />;
}

interface SelectFieldProps extends FieldProps<string> {
  choices?: readonly Choice[];
  /** Groups of options stand in place of `choices`. */
  children?: ReactNode;
}

export type Choice = readonly [value: string, words: string];

export const optionsOf = (choices: readonly Choice[]): JSX.Element[] =>
  choices.map(([value, words]) => (
    <option key={value} value={value}>
      {words}
    </option>
  ));

export function SelectField({ label, value, choices = [], onChange, children }: SelectFieldProps): JSX.Element {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value)}>
        {children ?? optionsOf(choices)}
      </select>
    </div>
  );
}

interface CheckboxProps {
  checked: boolean;
  isDisabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function Checkbox({ checked, isDisabled, onChange, children }: CheckboxProps): JSX.Element {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}

interface SliderProps extends FieldProps<number> {
  least?: number;
  most: number;
  /** This text gives the value in words, beside the label. */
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

/** `choices` maps each value to the words on its button. Pressing the selected one changes nothing. */
export function Segments<Value extends string>(
  props: FieldProps<Value> & { choices: Partial<Record<Value, string>> },
): JSX.Element {
  const { label, value, choices, onChange } = props;
  return (
    <div className="segments" role="group" aria-label={label}>
      {(Object.keys(choices) as Value[]).map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === value}
          onClick={() => choice !== value && onChange(choice)}
        >
          {choices[choice]}
        </button>
      ))}
    </div>
  );
}

/** Returns the key that the address names, or else the first. */
export function chosenKey<Key extends string>(choices: Partial<Record<Key, unknown>>, text: string | undefined): Key {
  const keys = Object.keys(choices) as Key[];
  return keys.find((key) => key === text) ?? (keys[0] as Key);
}
