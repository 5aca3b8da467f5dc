// The two things that a diagram is made of: an arrow for a message, and a box for local work.
import type { CSSProperties, JSX } from "react";
import { formatBytes } from "../../common/format.js";
import { partsOf, strokeOf } from "../../report/diagram/parts.js";
import type { StepRecord } from "../../workers/conductor.js";
import type { Entry } from "../../workers/outline.js";
import type { Message } from "../../workers/transcript.js";
import { colourClass } from "../ui/labels.js";
import type { Rows, Scene } from "./runs.js";

export interface Drawing {
  scene: Scene;
  rows: Rows;
  /** The cursor is the selected position. */
  cursor: number | undefined;
  /** Entries after this position have not happened. */
  reached: number | undefined;
  /** The step at this position refused. */
  refusal?: number | undefined;
  /** The cursor marks an attack. Phases that end before it start folded, and leafing through rounds does not move it. */
  isAttacked?: boolean;
  onSelect: (position: number) => void;
}

interface Look {
  className: string;
  style: Record<string, string | number>;
  label: string;
  content: JSX.Element | JSX.Element[];
}

function arrow({ from, to, name, size }: Message, roles: readonly string[]): Look {
  const [start, end] = [roles.indexOf(from), roles.indexOf(to)];
  return {
    className: `arrow ${end > start ? "rightward" : "leftward"} ${colourClass(start)}${size === 0 ? " silent" : ""}`,
    style: { "--first": Math.min(start, end), "--span": Math.abs(end - start), "--stroke": `${strokeOf(size)}px` },
    label: `${name} ${formatBytes(size)}, from ${from} to ${to}`,
    content: (
      <>
        <span className="label">
          {name} <b>{formatBytes(size)}</b>
        </span>
        <span className="shaft" />
      </>
    ),
  };
}

function work(step: StepRecord, roles: readonly string[], rows: Rows): Look {
  const parts = partsOf(step, rows);
  const lane = roles.indexOf(step.role);
  return {
    className: `work ${colourClass(lane)}`,
    style: { "--first": lane },
    label: `${parts.flatMap(({ name, time }) => (time ? [name, time] : [name])).join(" ")}, in the ${step.role}`,
    content: parts.map(({ name, time }) => (
      <span key={name}>
        {name} {time && <b>{time}</b>}
      </span>
    )),
  };
}

export function Entries({ entries, drawing }: { entries: Entry[]; drawing: Drawing }): JSX.Element[] {
  const { scene, rows, cursor, reached = Infinity, refusal, onSelect } = drawing;
  const { roles } = scene.target.scheme;
  return entries.map((entry, at) => {
    const position = scene.positions.get(entry) ?? 0;
    const look = entry.kind === "message" ? arrow(entry.message, roles) : work(entry.step, roles, rows);
    return (
      <button
        key={at}
        type="button"
        className={`${look.className}${position > reached ? " ahead" : ""}${position === refusal ? " refusing" : ""}`}
        style={look.style as CSSProperties}
        aria-label={position === refusal ? `${look.label}, which refuses` : look.label}
        aria-current={position === cursor ? "step" : undefined}
        onClick={() => onSelect(position)}
      >
        {look.content}
      </button>
    );
  });
}
