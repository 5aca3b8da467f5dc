// How sure a lesson is of a claim.
import type { JSX } from "react";

const MARKS = {
  paper: "Stated in the paper, which we read.",
  computed: "Computed or measured for this project.",
  recalled: "From the literature, and not checked against a copy.",
  ours: "This project's own choice or reconstruction.",
};

const Mark = ({ is }: { is: string }): JSX.Element => <span className="certainty">[{is}]</span>;

export const Paper = (): JSX.Element => <Mark is="paper" />;
export const Computed = (): JSX.Element => <Mark is="computed" />;
export const Recalled = (): JSX.Element => <Mark is="recalled" />;
export const Ours = (): JSX.Element => <Mark is="ours" />;

export function MarkLegend(): JSX.Element {
  return (
    <p className="note">
      Marks say how sure a claim is.
      {Object.entries(MARKS).map(([is, meaning]) => (
        <span key={is}>
          {" "}
          <Mark is={is} /> {meaning}
        </span>
      ))}
    </p>
  );
}
