import { useCallback, useDeferredValue, useMemo, useState, type JSX } from "react";
import type { BenchResults } from "../../bench/results/schema.js";
import { unique } from "../../common/collections.js";
import { TABLE_NAMES } from "../../report/choices.js";
import { toRuns, type Entry, type Run } from "../../report/runs.js";
import { methodParagraphs, resultsSheet } from "../../report/tables/results.js";
import { describeTerms, FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import type { ViewState } from "../shell/address.js";
import { Chart } from "../ui/Chart.js";
import { Checkbox, SelectField, TextField } from "../ui/controls.js";
import { Exporter } from "../ui/Exporter.js";
import { SheetView } from "../ui/SheetView.js";
import { exportsOf } from "./exports.js";
import { ResultsTable } from "./ResultsTable.js";

const LEAST_PLOT_WIDTH = 480;

function narrowed(runs: Run[], text: string, family: string, isStrongOnly: boolean): Run[] {
  const words = text.toLowerCase().split(/\s+/);
  const hasFamily = runs.some(({ entries }) => entries.some(({ target }) => target.family === family));
  const matches = ({ target, run }: Entry): boolean =>
    words.every((word) => `${target.id} ${target.traits?.assumption ?? ""} ${run.name}`.toLowerCase().includes(word)) &&
    (!hasFamily || target.family === family) &&
    (!isStrongOnly || target.strength?.level === "strong");
  return runs
    .map((run) => ({ ...run, entries: run.entries.filter(matches) }))
    .filter(({ entries }) => entries.length > 0);
}

function Plots({ runs }: { runs: Run[] }): JSX.Element {
  const drawTime = useCallback(
    async (width: number) => (await import("../../report/plots/time.js")).drawTimePlot(runs, { width }),
    [runs],
  );
  const drawSize = useCallback(
    async (width: number) => (await import("../../report/plots/size.js")).drawSizePlot(runs, { width }),
    [runs],
  );
  return (
    <div className="plots">
      <div className="panel stack">
        <p className="eyebrow">Time by role, with 95% intervals</p>
        <Chart
          label="The time of each role in one use, on a logarithmic scale"
          draw={drawTime}
          leastWidth={LEAST_PLOT_WIDTH}
        />
      </div>
      <div className="panel stack">
        <p className="eyebrow">Size against time</p>
        <Chart
          label="The bytes of one use against its time, on logarithmic scales"
          draw={drawSize}
          leastWidth={LEAST_PLOT_WIDTH}
        />
      </div>
    </div>
  );
}

/** The tables of a full report are built only when they are asked for. */
function Details({ runs }: { runs: Run[] }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="panel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Every table: phases, steps, operations, memory and security</summary>
      {isOpen && <SheetView sheet={resultsSheet(runs, TABLE_NAMES)} />}
    </details>
  );
}

export function Findings({ files, state }: { files: BenchResults[]; state: ViewState }): JSX.Element {
  const all = useMemo(() => toRuns(files), [files]);
  const families = unique(files.flatMap(({ targets }) => targets.map(({ family }) => family)));
  const family = state.get("family") ?? "";
  const [text, isStrongOnly] = [state.get("filter") ?? "", state.get("strong") !== undefined];
  const runs = useMemo(() => narrowed(all, text, family, isStrongOnly), [all, text, family, isStrongOnly]);
  const plotted = useDeferredValue(runs); // the table need not wait for the plots

  return (
    <>
      <div className="panel stack">
        <div className="toolbar">
          <TextField
            label="Filter"
            value={text}
            placeholder="name or assumption"
            isLive
            onChange={(filter) => state.set({ filter: filter || undefined })}
          />
          <SelectField
            label="Family"
            value={family}
            choices={[["", "All"], ...families.map((name) => [name, FAMILY_TITLES[name]] as const)]}
            onChange={(next) => state.set({ family: next || undefined })}
          />
          <Checkbox checked={isStrongOnly} onChange={(checked) => state.set({ strong: checked ? "1" : undefined })}>
            Strong sets only
          </Checkbox>
          <Exporter exports={exportsOf(runs)} />
        </div>
        {runs.length > 0 ? (
          <ResultsTable entries={runs.flatMap(({ entries }) => entries)} state={state} />
        ) : (
          <p className="empty">No row matches.</p>
        )}
        <p className="note">
          Times are means with 95% intervals, measured in software on the machine of each run. They are not a TPM’s or a
          card’s. Rows are ranked only within a group.
        </p>
        {unique(runs.flatMap(({ results }) => describeTerms(results.terms))).map((sentence) => (
          <p key={sentence} className="note">
            {sentence}
          </p>
        ))}
        <details className="note method">
          <summary>Method</summary>
          {methodParagraphs(runs).map((paragraph, at) => (
            <p key={at}>{paragraph}</p>
          ))}
        </details>
      </div>
      {plotted.length > 0 && <Plots runs={plotted} />}
      {plotted.length > 0 && <Details runs={plotted} />}
    </>
  );
}
