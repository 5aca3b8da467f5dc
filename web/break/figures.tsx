import type { ComponentType, JSX } from "react";
import { DEFAULT_SEED, keyOf } from "../flows/runs.js";
import { usePlace } from "../shell/address.js";
import { Figure, targetOf, type FigureProps } from "../ui/Figure.js";
import { StrengthBadge } from "../ui/StrengthBadge.js";
import { Cheat } from "./Cheat.js";
import { CredentialForgery } from "./CredentialForgery.js";
import type { ExhibitProps } from "./exhibit.js";
import { Forge } from "./Forge.js";
import { Playground } from "./Playground.js";
import "../styles/break.css";

function asFigure(Exhibit: ComponentType<ExhibitProps>): ComponentType<FigureProps> {
  return function ExhibitFigure(props): JSX.Element {
    const target = targetOf(props);
    return (
      <Figure>
        <p className="note">
          {target.name} <StrengthBadge strength={target.scheme.strength(target.choice)} />
        </p>
        <Exhibit
          key={keyOf(target, {})}

          target={target}
          seed={props.seed ?? DEFAULT_SEED}
          place={usePlace(props.id)}
        />
      </Figure>
    );
  };
}

export const CheatFigure = asFigure(Cheat);
export const ForgeFigure = asFigure(Forge);
export const CredentialForgeryFigure = asFigure(CredentialForgery);
export const PlaygroundFigure = asFigure(Playground);
