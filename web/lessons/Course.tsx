import type { JSX } from "react";
import { oneOfEachFamily } from "../ui/targets.js";
import { FlowFigure } from "../figures.js";

export default function Course(): JSX.Element[] {
  return oneOfEachFamily().map(({ name }, at) => <FlowFigure key={name} id={`figure${at}`} target={name} />);
}
