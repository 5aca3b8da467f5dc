import type { JSX } from "react";
import { selectTargets } from "../../schemes/targets.js";
import { usePlace } from "../shell/address.js";
import { Figure } from "../ui/Figure.js";
import { Workbench } from "./Workbench.js";

/** It shares its runs with the view Compare. */
export function CompareFigure({ targets, id }: { targets: string[]; id?: string }): JSX.Element {
  return (
    <Figure>
      <Workbench targets={selectTargets(targets)} place={usePlace(id)} />
    </Figure>
  );
}
