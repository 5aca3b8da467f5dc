import { useDeferredValue, useMemo, useState, type JSX, type ReactNode } from "react";
import type { Target } from "../../schemes/catalog/targets.js";
import type { Place } from "../shell/address.js";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";
import { Problem } from "../ui/Notice.js";
import { useTask } from "../ui/task.js";
import { Benchmark } from "./Benchmark.js";
import { Findings } from "./Findings.js";
import { RunList } from "./RunList.js";
import { loadReference, useShelf } from "./shelf.js";
import "../styles/compare.css";

interface WorkbenchProps {
  targets: readonly Target[];
  place: Place;
  /** The choice of targets. */
  children?: ReactNode;
}

/** The benchmark, the runs and what they show. The reference results step back once there are others. */
export function Workbench({ targets, place, children }: WorkbenchProps): JSX.Element {
  const shelf = useShelf();
  const loading = useTask("reference", loadReference);
  const reference = loading.value;
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const runs = useMemo(() => [reference ?? [], shelf].flat(), [reference, shelf]);
  const shown = useMemo(
    () => runs.filter(({ id, origin }) => toggled[id] ?? (origin !== "reference" || runs.length === 1)),
    [runs, toggled],
  );
  // Storing a run and drawing its table would add up to a stall, so the table follows in tasks of its own.
  const tabled = useDeferredValue(shown);
  const files = useMemo(() => tabled.map(({ results }) => results), [tabled]);

  return (
    <>
      <div className="workbench">
        <Benchmark targets={targets} place={place}>
          {children}
        </Benchmark>
        <RunList
          runs={runs}
          shown={shown}
          onToggle={(run) => setToggled({ ...toggled, [run.id]: !shown.includes(run) })}
        />
      </div>
      {loading.error && <Problem action={{ label: "Try again", onClick: loading.restart }}>{loading.error}</Problem>}
      <ErrorBoundary key={tabled.map(({ id }) => id).join()}>
        {files.length > 0 ? (
          <Findings files={files} place={place} />
        ) : (
          loading.status !== "running" &&
          shown.length === 0 && <p className="empty">Tick a run above, or measure one.</p>
        )}
      </ErrorBoundary>
    </>
  );
}
