import { useState, type JSX, type SubmitEvent } from "react";
import { AnswerField } from "../exercises/AnswerField.js";
import { bitsOrAdvice } from "../exercises/judge.js";

interface BitsFormProps {
  label: string;
  action: string;
  length: number;
  mayBeShorter?: boolean;
  onBits: (bits: number[]) => void;
}

export function BitsForm({ label, action, length, mayBeShorter, onBits }: BitsFormProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const [advice, setAdvice] = useState("");
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const bits = bitsOrAdvice(typed, length, mayBeShorter);
    setAdvice(typeof bits === "string" ? bits : "");
    if (typeof bits !== "string") onBits(bits);
  }
  return (
    <form className="toolbar" onSubmit={submit}>
      <AnswerField label={label} value={typed} onChange={setTyped} isBits />
      <button className="button primary">{action}</button>
      <p role="status" className="note">
        {advice}
      </p>
    </form>
  );
}
