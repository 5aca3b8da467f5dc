import { useEffect, useRef, type JSX } from "react";
import { formatBytes, formatCount, formatMean } from "../../bench/format.js";
import type { StepTiming } from "../../bench/results.js";
import type { Target } from "../../schemes/targets.js";
import { toHex } from "../../wasm/bindings/bytes.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";
import { colourClass } from "../colours.js";

interface MessageSelection {
  kind: "message";
  target: Target;
  message: Message;
}

interface StepSelection {
  kind: "step";
  target: Target;
  role: string;
  parts: { name: string; timing: StepTiming | undefined }[];
}

export type Selection = MessageSelection | StepSelection;

const spaced = (bytes: Uint8Array): string => toHex(bytes).replace(/.{8}(?=.)/g, "$& ");

function MessageDetail({ target, message }: MessageSelection): JSX.Element {
  const notes = target.scheme.notes.messages[message.name];
  const fields = cutIntoFields(message);
  return (
    <>
      <p>{notes?.about}</p>
      <div className="bar" aria-hidden="true">
        {fields.map(({ start, bytes }, at) => (
          <span key={start} className={colourClass(at)} style={{ flex: bytes.length }} />
        ))}
      </div>
      <dl>
        {fields.map(({ name, start, bytes }, at) => (
          <div key={start} className={`item ${colourClass(at)}`}>
            <dt>
              <b>{name}</b>
              <span className="note">
                {formatBytes(bytes.length)} at offset {start}
              </span>
            </dt>
            <dd>{notes?.fields[name]}</dd>
            <dd>
              <code>{spaced(bytes)}</code>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function describeTiming(timing: StepTiming): string {
  const occurrences = timing.timesPerRun > 1 ? `, for all ${formatCount(timing.timesPerRun)} in this phase` : "";
  return formatMean(timing) + occurrences;
}

function StepDetail({ target, role, parts }: StepSelection): JSX.Element {
  return (
    <dl>
      {parts.map(({ name, timing }, at) => (
        <div key={at} className={`item ${colourClass(target.scheme.roles.indexOf(role))}`}>
          <dt>
            <b>{name}</b>
            <span className="note">{timing && describeTiming(timing)}</span>
          </dt>
          <dd>{target.scheme.notes.parts[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

function headings(selection: Selection): { title: string; subtitle: string } {
  if (selection.kind === "step") return { title: `Inside the ${selection.role}`, subtitle: "local work" };
  const { name, from, to, size } = selection.message;
  return { title: name, subtitle: `${from} → ${to} · ${formatBytes(size)}` };
}

export function Inspector({ selection, onClose }: { selection: Selection; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const { title, subtitle } = headings(selection);

  return (
    <dialog
      ref={dialog}
      className="inspector"
      aria-labelledby="inspector-title"
      onClose={onClose}
      // Only the backdrop is the dialog itself; the sheet covers the rest.
      onClick={(event) => event.target === dialog.current && dialog.current.close()}
    >
      <div className="sheet">
        <header>
          <div>
            <h2 id="inspector-title">{title}</h2>
            <p className="note">
              {selection.target.name} · {subtitle}
            </p>
          </div>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </header>
        {selection.kind === "message" ? <MessageDetail {...selection} /> : <StepDetail {...selection} />}
      </div>
    </dialog>
  );
}
