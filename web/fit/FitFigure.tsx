import type { JSX } from "react";
import { usePlace } from "../shell/address.js";
import { Figure, targetOf, type FigureProps } from "../ui/Figure.js";
import { FitPanel } from "./FitPanel.js";
import type { Scenario } from "./question.js";

export interface FitFigureProps extends Omit<FigureProps, "target" | "seed"> {
  targets: string[];
  scenario?: Scenario;
  /** Where the controls start: the names of presets, and milliseconds. */
  link?: string;
  device?: string;
  budget?: number;
}

export function FitFigure({ targets, scenario = "tap", link, device, budget, ...common }: FitFigureProps): JSX.Element {
  const { get, set } = usePlace(common.id);
  const first: Record<string, string | undefined> = { link, device, budget: budget?.toString() };
  return (
    <Figure>
      <FitPanel
        scenario={scenario}
        targets={targets.map((target) => targetOf({ ...common, target }))}
        place={{ get: (key) => get(key) ?? first[key], set }}
      />
    </Figure>
  );
}
