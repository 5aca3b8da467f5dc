import type { JSX } from "react";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import { usePlace } from "../shell/address.js";
import { Figure, targetOf, type FigureProps } from "../ui/Figure.js";
import { DEFAULT_SEED } from "./runs.js";
import { Stage } from "./Stage.js";

export interface FlowFigureProps extends FigureProps, InputOptions {
  /** A second target, drawn beside the first. */
  beside?: string;
}

export function FlowFigure(props: FlowFigureProps): JSX.Element {
  const { id, seed = DEFAULT_SEED, message, basename, beside } = props;
  const targets = [targetOf(props), ...(beside ? [targetOf({ ...props, target: beside })] : [])];
  return (
    <Figure>
      <Stage targets={targets} inputs={{ seed, message, basename }} place={usePlace(id)} isFigure />
    </Figure>
  );
}
