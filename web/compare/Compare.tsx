import { useDeferredValue, useMemo, type JSX } from "react";
import { COMPARISONS } from "../../classroom/comparisons.js";
import { unique } from "../../common/collections.js";
import { nameRuns, toRuns } from "../../report/runs.js";
import { chooseTargets } from "../../schemes/catalog/terms.js";
import { useViewState, type ViewState } from "../shell/address.js";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";
import { Store, useStore } from "../shell/store.js";
import { chosenKey, Segments } from "../ui/controls.js";
import { Notices, Problem } from "../ui/Notice.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import { readTargets, splitNames, TERMS } from "../ui/targets.js";
import { useTask } from "../ui/task.js";
import { UnreadKeys, UnreadValues } from "../ui/Unread.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { Benchmark } from "./Benchmark.js";
import { filterRuns } from "./filter.js";
import { Findings } from "./Findings.js";
import { RunList } from "./RunList.js";
import { loadReference, useStoredRuns, type NamedRun, type StoredRun } from "./stored-runs.js";
import { TradeOffs } from "./TradeOffs.js";
import "../styles/compare.css";

const MOST_TARGETS = 32;

const KEYS = ["scope", "terms", "targets", "seconds", "soundness", "cost", "filter", "family", "strong", "sort"];

/** Every scope but the last stands for one target of each of its schemes. */
const SCOPES = {
  all: "All",
  daa: "Attestation",
  identification: "Identification",
  signature: "Signatures",
  own: "Choose",
};

function Measure({ state }: { state: ViewState }): JSX.Element {
  const names = state.get("targets");
  const scope = names === undefined ? chosenKey(SCOPES, state.get("scope")) : "own";
  const terms = chosenKey(TERMS, state.get("terms"));
  const { targets: own, problems } = readTargets(splitNames(names ?? ""), MOST_TARGETS);
  const patterns = scope === "own" ? own.map(({ name }) => name) : scope === "all" ? [] : [scope];
  const asPublished = terms === "published";
  const targets = scope === "own" ? own : chooseTargets(patterns, { asPublished }).targets;

  function choose(next: keyof typeof SCOPES): void {
    if (next === "own") state.set({ scope: undefined, targets: COMPARISONS[0].targets.join() });
    else state.set({ scope: next, targets: undefined });
  }

  return (
    <Benchmark patterns={patterns} asPublished={asPublished} targets={targets} state={state}>
      <Segments label="What to time" value={scope} choices={SCOPES} onChange={choose} />
      {scope === "own" ? (
        <TargetPicker chosen={own} most={MOST_TARGETS} onChoose={(list) => state.set({ targets: list })} />
      ) : (
        <Segments label="Which sets" value={terms} choices={TERMS} onChange={(next) => state.set({ terms: next })} />
      )}
      <Notices texts={problems} />
      <UnreadValues state={state} used={{ scope, terms }} />
    </Benchmark>
  );
}

/** The reader's ticks are kept under the runs' ids. */
const ticks = new Store<Record<string, boolean>>({});

/** Every run is named among all of them, so that no tick, filter or removal gives its name to another. */
function useRuns(reference: StoredRun | undefined): { listed: NamedRun[]; shown: NamedRun[] } {
  const [stored, ticked] = [useStoredRuns(), useStore(ticks)];
  return useMemo(() => {
    const all = [reference ?? [], stored].flat();
    const names = nameRuns(all.map(({ results }) => results));
    const listed = all.map((run, at) => ({ ...run, name: names[at] ?? "" }));
    const present = listed.filter(({ isRemoved }) => !isRemoved);
    // The reference results are shown by default only while there are no others.
    const shown = present.filter(({ id, origin }) => ticked[id] ?? (origin !== "reference" || present.length === 1));
    return { listed, shown };
  }, [reference, stored, ticked]);
}

export default function Compare(): JSX.Element {
  const state = useViewState();
  const loading = useTask("reference", loadReference);
  const { listed, shown } = useRuns(loading.value);
  // Storing a run and drawing its table would add up to a stall, so the table follows in tasks of its own.
  const tabled = useDeferredValue(shown);
  const all = useMemo(
    () =>
      toRuns(
        tabled.map(({ results }) => results),
        [],
        tabled.map(({ name }) => name),
      ),
    [tabled],
  );
  const families = unique(all.flatMap(({ entries }) => entries.map(({ target }) => target.family)));
  const family = families.find((name) => name === state.get("family")) ?? "";
  const [text, isStrongOnly] = [state.get("filter") ?? "", state.get("strong") !== undefined];
  const runs = useMemo(() => filterRuns(all, { text, family, isStrongOnly }), [all, text, family, isStrongOnly]);
  const plotted = useDeferredValue(runs);
  const tick = (run: NamedRun): void => ticks.set({ ...ticks.get(), [run.id]: !shown.includes(run) });

  return (
    <>
      <ViewHeading title="Compare">What each scheme costs in time and bytes, here and on other machines.</ViewHeading>
      <UnreadKeys known={KEYS} />
      {loading.error && <Problem action={{ label: "Try again", onClick: loading.restart }}>{loading.error}</Problem>}
      <div className="workbench">
        <TradeOffs runs={plotted} state={state} />
        <div className="stack">
          <Measure state={state} />
          <RunList runs={listed} shown={shown} onToggle={tick} />
        </div>
      </div>
      <ErrorBoundary key={tabled.map(({ id }) => id).join()}>
        {all.length > 0 ? (
          <Findings runs={runs} filter={{ text, family, isStrongOnly }} families={families} state={state} />
        ) : (
          loading.status !== "running" &&
          shown.length === 0 && <p className="empty">Tick a run above, or measure one.</p>
        )}
      </ErrorBoundary>
    </>
  );
}
