import { useDeferredValue, useMemo, useState, type JSX } from "react";
import { chooseTargets } from "../../schemes/catalog/terms.js";
import { useViewState } from "../shell/address.js";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";
import { chosenKey, Segments } from "../ui/controls.js";
import { Notices, Problem } from "../ui/Notice.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import { joinNames, oneOfEachFamily, readTargets, splitNames } from "../ui/targets.js";
import { useTask } from "../ui/task.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { Benchmark } from "./Benchmark.js";
import { Findings } from "./Findings.js";
import { RunList } from "./RunList.js";
import { loadReference, useStoredRuns } from "./stored-runs.js";
import "../styles/compare.css";

const MOST_TARGETS = 32;

/** Every scope but the last stands for one target of each of its schemes. */
const SCOPES = {
  all: "All",
  daa: "Attestation",
  identification: "Identification",
  signature: "Signatures",
  own: "Choose",
};

const TERMS = { equal: "At 128 bits", published: "As published" };

export default function Compare(): JSX.Element {
  const state = useViewState();
  const names = state.get("targets");
  const scope = names === undefined ? chosenKey(SCOPES, state.get("scope")) : "own";
  const terms = chosenKey(TERMS, state.get("terms"));
  const { targets: own, problems } = readTargets(splitNames(names ?? ""), MOST_TARGETS);
  const patterns = scope === "own" ? own.map(({ name }) => name) : scope === "all" ? [] : [scope];
  const asPublished = terms === "published";
  const count = scope === "own" ? own.length : chooseTargets(patterns, { asPublished }).targets.length;

  const stored = useStoredRuns();
  const loading = useTask("reference", loadReference);
  const reference = loading.value;
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const runs = useMemo(() => [reference ?? [], stored].flat(), [reference, stored]);
  // The reference results are shown by default only while there are no others.
  const shown = useMemo(
    () => runs.filter(({ id, origin }) => toggled[id] ?? (origin !== "reference" || runs.length === 1)),
    [runs, toggled],
  );
  // Storing a run and drawing its table would add up to a stall, so the table follows in tasks of its own.
  const tabled = useDeferredValue(shown);
  const files = useMemo(() => tabled.map(({ results }) => results), [tabled]);

  function choose(next: keyof typeof SCOPES): void {
    if (next === "own") state.set({ scope: undefined, targets: names ?? joinNames(oneOfEachFamily()) });
    else state.set({ scope: next, targets: undefined });
  }

  return (
    <>
      <ViewHeading title="Compare">What each scheme costs in time and bytes, here and on other machines.</ViewHeading>
      <Notices texts={problems} />
      <div className="workbench">
        <Benchmark patterns={patterns} asPublished={asPublished} count={count} state={state}>
          <Segments label="What to time" value={scope} choices={SCOPES} onChange={choose} />
          {scope === "own" ? (
            <TargetPicker chosen={own} most={MOST_TARGETS} onChoose={(list) => state.set({ targets: list })} />
          ) : (
            <Segments
              label="Which sets"
              value={terms}
              choices={TERMS}
              onChange={(next) => state.set({ terms: next })}
            />
          )}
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
          <Findings files={files} state={state} />
        ) : (
          loading.status !== "running" &&
          shown.length === 0 && <p className="empty">Tick a run above, or measure one.</p>
        )}
      </ErrorBoundary>
    </>
  );
}
