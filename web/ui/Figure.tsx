// What every figure that a lesson can embed has in common.
import type { JSX, ReactNode } from "react";
import { withSettings, type KeySettings } from "../../schemes/catalog/settings.js";
import { resolveTarget, type Target } from "../../schemes/catalog/targets.js";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";

export interface FigureProps extends KeySettings {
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
