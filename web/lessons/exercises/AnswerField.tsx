import type { JSX } from "react";
import { MOST_TYPED_CHARACTERS } from "./typed.js";

interface AnswerFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** A phone then shows its digits. Other answers may need a minus or a slash. */
  isBits?: boolean;
}

export function AnswerField({ label, value, onChange, isBits = false }: AnswerFieldProps): JSX.Element {
  return (
    <label className={isBits ? "field answer-field bits" : "field answer-field"}>
      <span>{label}</span>
      <input
        type="text"
        value={value}
        inputMode={isBits ? "numeric" : "text"}
        maxLength={MOST_TYPED_CHARACTERS}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}
