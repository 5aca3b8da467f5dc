import type { ComponentType, JSX } from "react";
import { DEFAULT_SEED, keyOf } from "../flows/runs.js";
import { usePlace } from "../shell/address.js";
import { Figure, targetOf, type FigureProps } from "../ui/Figure.js";
import { StrengthBadge } from "../ui/StrengthBadge.js";
import { Cheat } from "./Cheat.js";
import { CredentialForgery } from "./CredentialForgery.js";
import type { ExhibitProps } from "./exhibit.js";
import { Extract } from "./Extract.js";
import { Forge } from "./Forge.js";
import type { Mode } from "./plan.js";
import { Playground } from "./Playground.js";
import { Tamper } from "./Tamper.js";
import "../styles/break.css";

function asFigure<Own extends object>(Exhibit: ComponentType<ExhibitProps & Own>): ComponentType<FigureProps & Own> {
  return function ExhibitFigure(props): JSX.Element {
    const target = targetOf(props);
    return (
      <Figure>
        <p className="note">
          {target.name} <StrengthBadge strength={target.scheme.strength(target.choice)} />
        </p>
        <Exhibit
          key={keyOf(target, {})}
          {...props}
          target={target}
          seed={props.seed ?? DEFAULT_SEED}
          place={usePlace(props.id)}
        />
      </Figure>
    );
  };
}

export const TamperFigure = asFigure<{ mode?: Mode }>(Tamper);
export const CheatFigure = asFigure<object>(Cheat);
export const ExtractFigure = asFigure<object>(Extract);
export const ForgeFigure = asFigure<object>(Forge);
export const CredentialForgeryFigure = asFigure<object>(CredentialForgery);
export const PlaygroundFigure = asFigure<object>(Playground);
