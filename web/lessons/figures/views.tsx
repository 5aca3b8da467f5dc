// The app's own views as figures, under the room's seed.
import { useState, type ComponentType, type JSX, type ReactNode } from "react";
import type { KeySettings } from "../../../schemes/catalog/settings.js";
import { resolveTarget, withSettings } from "../../../schemes/catalog/targets.js";
import type { InputOptions } from "../../../schemes/shared/local-inputs.js";
import type { AttackProps } from "../../break/attacker.js";
import { Cheat as CheatView } from "../../break/Cheat.js";
import { CredentialForgery as CredentialForgeryView } from "../../break/CredentialForgery.js";
import { Forge as ForgeView } from "../../break/Forge.js";
import { Playground as PlaygroundView } from "../../break/Playground.js";
import QuoteForgeryView from "../../break/QuoteForgery.js";
import { FlowViewer } from "../../flows/FlowViewer.js";
import type { StateChanges, ViewState } from "../../shell/address.js";
import { StrengthBadge } from "../../ui/StrengthBadge.js";
import { useSeed } from "../context.js";
import "../../styles/break.css";

interface FigureProps extends KeySettings {
  target: string;
}

interface FlowProps extends FigureProps, InputOptions {
  /** This second target is drawn beside the first. */
  beside?: string;
  /** The run is the one that was recorded with a real TPM. */
  isRecorded?: boolean;
}

/** A figure keeps in memory what a view keeps in the address. */
function useFigureState(): ViewState {
  const [params, setParams] = useState<StateChanges>({});
  return { get: (key) => params[key], set: (changes) => setParams((before) => ({ ...before, ...changes })) };
}

function Frame({ children }: { children: ReactNode }): JSX.Element {
  return <div className="live-figure stack">{children}</div>;
}

export function Flow({ target, beside, message, basename, isRecorded, ...settings }: FlowProps): JSX.Element {
  const targets = (beside ? [target, beside] : [target]).map((name) => withSettings(resolveTarget(name), settings));
  return (
    <Frame>
      <FlowViewer
        targets={targets}
        inputs={{ seed: useSeed(), message, basename, isRecorded }}
        state={useFigureState()}
        isFigure
      />
    </Frame>
  );
}

/** A view that `weakens` its target shows the strength that is left, so the figure adds no label. */
function asFigure(View: ComponentType<AttackProps>, weakens = false): ComponentType<FigureProps> {
  return function AttackFigure({ target: name, ...settings }): JSX.Element {
    const target = withSettings(resolveTarget(name), settings);
    return (
      <Frame>
        {!weakens && (
          <p className="note">
            {target.name} <StrengthBadge strength={target.scheme.strength(target.choice)} />
          </p>
        )}
        <View target={target} seed={useSeed()} state={useFigureState()} />
      </Frame>
    );
  };
}

export const Cheat = asFigure(CheatView);
export const Forge = asFigure(ForgeView, true);
export const Playground = asFigure(PlaygroundView);
export const CredentialForgery = asFigure(CredentialForgeryView);
export const QuoteForgery = asFigure(QuoteForgeryView);
