// What every figure that a lesson can embed has in common.
import type { JSX, ReactNode } from "react";
import { withSettings, type GivenSettings } from "../../schemes/settings.js";
import { resolveTarget, type Target } from "../../schemes/targets.js";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";

export interface FigureProps extends Pick<GivenSettings, "rounds" | "soundness"> {
  target: string;
  seed?: string | undefined;
  /** Keeps the figure's state in the address, under `id.key`. Without it, the state stays in the figure. */
  id?: string | undefined;
}

export function targetOf({ target, rounds, soundness }: FigureProps): Target {
  return withSettings(resolveTarget(target), { rounds, soundness });
}

export function Figure({ children }: { children: ReactNode }): JSX.Element {
  return (
    <div className="live-figure stack">
      <ErrorBoundary>{children}</ErrorBoundary>
    </div>
  );
}
