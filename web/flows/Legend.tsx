import type { CSSProperties, JSX } from "react";
import { strokeOf } from "../../report/diagram/parts.js";

const SAMPLE_SIZES = { "1 B": 1, "1 KB": 1e3, "1 MB": 1e6 };

/** The legend explains a diagram, and stands where the details will. */
export function Legend(): JSX.Element {
  return (
    <div className="how-to stack">
      <p className="inspector-title">Press play, or select anything</p>
      <div className="samples colour-1" aria-hidden="true">
        {Object.entries(SAMPLE_SIZES).map(([label, size]) => (
          <span key={label} className="arrow" style={{ "--stroke": `${strokeOf(size)}px` } as CSSProperties}>
            <b className="label">{label}</b>
            <span className="shaft" />
          </span>
        ))}
      </div>
      <p>
        <b>An arrow is a message</b>, drawn heavier the more bytes it has. It opens into its fields, and the equation
        that its receiver checks.
      </p>
      <p>
        <b>A box is work inside one role</b>, with its time on this device. It opens into the values that the role
        computed, secrets included.
      </p>
      <p>
        <b>A stack is a repeated round</b>, or the attempts of a card that starts again. You can leaf through all of
        them.
      </p>
      <p className="note">
        <kbd>←</kbd> <kbd>→</kbd> step, <kbd>1</kbd> to <kbd>4</kbd> choose a diagram, <kbd>p</kbd> plays and pauses,{" "}
        <kbd>Esc</kbd> closes. One seed gives everyone these very bytes.
      </p>
    </div>
  );
}
