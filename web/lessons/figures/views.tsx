// The app's own views as figures, under the room's seed.
import type { ComponentType, JSX } from "react";
import { CheatFigure, CredentialForgeryFigure, ForgeFigure, PlaygroundFigure } from "../../break/figures.js";
import { FlowFigure } from "../../flows/FlowFigure.js";
import { useSeed } from "../context.js";

function seeded<Props extends { seed?: string | undefined }>(View: ComponentType<Props>): ComponentType<Props> {
  return function Seeded(props: Props): JSX.Element {
    return <View {...props} seed={useSeed()} />;
  };
}

export const Flow = seeded(FlowFigure);
export const Cheat = seeded(CheatFigure);
export const Forge = seeded(ForgeFigure);
export const Playground = seeded(PlaygroundFigure);
export const CredentialForgery = seeded(CredentialForgeryFigure);
