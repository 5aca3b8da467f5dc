import type { JSX } from "react";
import { formatBytes, formatCount } from "../../common/format.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";
import { Hex } from "../ui/Hex.js";
import { colourClass, roleName } from "../ui/labels.js";
import { usePage } from "../ui/Pager.js";
import { Checks, equationsFor } from "./Checks.js";
import type { Scene } from "./runs.js";
import "../styles/inspector.css";

const FIELDS_PER_PAGE = 24;

/** Draws the message to scale. The fields of other pages are one grey stretch on each side. */
function FieldMap({ sizes, start, end }: { sizes: number[]; start: number; end: number }): JSX.Element {
  const stretch = (some: number[]): JSX.Element | false =>
    some.length > 0 && <span className="elsewhere" style={{ flex: some.reduce((total, size) => total + size) }} />;
  return (
    <div className="bar field-map" aria-hidden="true">
      {stretch(sizes.slice(0, start))}
      {sizes.slice(start, end).map((size, at) => (
        <span key={at} className={colourClass(at)} style={{ flex: size }} />
      ))}
      {stretch(sizes.slice(end))}
    </div>
  );
}

interface FieldsProps {
  message: Pick<Message, "bytes" | "fields">;
  sentences: Record<string, string>;
}

export function Fields({ message, sentences }: FieldsProps): JSX.Element {
  const fields = cutIntoFields(message);
  const { start, end, pager } = usePage(fields.length, FIELDS_PER_PAGE, "fields");
  return (
    <>
      <FieldMap sizes={fields.map(({ bytes }) => bytes.length)} start={start} end={end} />
      {pager}
      <dl className="items fields">
        {fields.slice(start, end).map((field, at) => (
          <div key={start + at} className={colourClass(at)}>
            <dt>
              <b>{field.name}</b>
              <span className="note">
                {formatBytes(field.bytes.length)} at {formatCount(field.start)}
              </span>
            </dt>
            <dd>{sentences[field.name]}</dd>
            <dd>
              <Hex bytes={field.bytes} />
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export interface MessageProps {
  scene: Scene;
  message: Message;
}

export function MessageDetail({ scene, message, index }: MessageProps & { index: number }): JSX.Element {
  const { scheme } = scene.target;
  const notes = scheme.notes.messages[message.name];
  const equations = equationsFor(scheme, scene.transcript.messages, index);
  return (
    <>
      <p>{notes?.about}</p>
      {equations.length > 0 && (
        <>
          <p className="eyebrow">The {roleName(message.to)} checks</p>
          <Checks equations={equations} refusals={scheme.notes.checks} />
        </>
      )}
      {message.size > 0 && (
        <>
          <p className="eyebrow">Its bytes</p>
          <Fields message={message} sentences={notes?.fields ?? {}} />
        </>
      )}
    </>
  );
}
