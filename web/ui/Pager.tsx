import { useState, type JSX } from "react";
import { formatCount } from "../../common/format.js";
import { IconButton } from "./controls.js";

export interface Page {
  start: number;
  end: number;
  /** The pager is null if everything fits on one page. */
  pager: JSX.Element | null;
}

/** Shows `size` of `count` things at a time, so that a megabyte costs no more to draw than a kilobyte. */
export function usePage(count: number, size: number, noun: string): Page {
  const [wanted, setWanted] = useState(0);
  const last = Math.max(Math.ceil(count / size) - 1, 0);
  const page = Math.min(wanted, last);
  const [start, end] = [page * size, Math.min((page + 1) * size, count)];
  const range = `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(count)} ${noun}`;
  const pager = last > 0 && (
    <div className="row pager compact tiny-notes">
      <IconButton icon="previous" label={`Earlier ${noun}`} onClick={() => setWanted(page > 0 ? page - 1 : last)} />
      <input
        type="range"
        max={last}
        value={page}
        aria-label={`Page of ${noun}`}
        aria-valuetext={range}
        onChange={(event) => setWanted(event.target.valueAsNumber)}
      />
      <IconButton icon="next" label={`Later ${noun}`} onClick={() => setWanted(page < last ? page + 1 : 0)} />
      <span className="note">{range}</span>
    </div>
  );
  return { start, end, pager: pager || null };
}
