import type { JSX } from "react";
import { TextField } from "../../ui/controls.js";
import { MOST_TYPED_CHARACTERS } from "./typed.js";

interface AnswerFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** For bits a phone shows its keypad of digits. Other answers may need a minus or a slash. */
  isBits?: boolean;
}

export function AnswerField({ isBits, ...field }: AnswerFieldProps): JSX.Element {
  const className = isBits ? "answer-field bits" : "answer-field";
  const inputMode = isBits ? "numeric" : "text";
  return <TextField {...field} isLive className={className} inputMode={inputMode} maxLength={MOST_TYPED_CHARACTERS} />;
}
