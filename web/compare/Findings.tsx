import { useCallback, useDeferredValue, useState, type JSX } from "react";
import { unique } from "../../common/collections.js";
import { TABLE_NAMES } from "../../report/choices.js";
import type { Run } from "../../report/runs.js";
import { methodParagraphs, resultsSheet } from "../../report/tables/results.js";
import { describeTerms, FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import type { Family } from "../../schemes/shared/definition.js";
import type { ViewState } from "../shell/address.js";
import { Chart } from "../ui/Chart.js";
import { Checkbox, SelectField, TextField } from "../ui/controls.js";
import { Exporter } from "../ui/Exporter.js";
import { SheetView } from "../ui/SheetView.js";
import { UnreadValues } from "../ui/Unread.js";
import { exportsOf } from "./exports.js";
import type { Filter } from "./filter.js";
import { ResultsTable } from "./ResultsTable.js";

const LEAST_PLOT_WIDTH = 480;
const MOST_PLOT_WIDTH = 960;

function TimeByRole({ runs }: { runs: Run[] }): JSX.Element {
  const draw = useCallback(
    async (width: number) =>
      (await import("../../report/plots/time.js")).drawTimePlot(runs, { width: Math.min(width, MOST_PLOT_WIDTH) }),
    [runs],
  );
  return (
    <div className="panel stack">
      <p className="eyebrow">Time by role, with 95% intervals</p>
      <Chart
        label="The time of each role in one use, on a logarithmic scale"
        draw={draw}
        leastWidth={LEAST_PLOT_WIDTH}
      />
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

interface FindingsProps {
  /** The runs have only the rows that pass the filter. */
  runs: Run[];
  filter: Filter;
  families: Family[];
  state: ViewState;
}

export function Findings({
  runs,
  filter: { text, family, isStrongOnly },
  families,
  state,
}: FindingsProps): JSX.Element {
  const plotted = useDeferredValue(runs); // the table need not wait for the plots

  return (
    <>
      <div className="panel stack">
        <div className="toolbar">
          <TextField
            label="Filter"
            value={text}
            placeholder="Véron, lattice, …"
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
        <UnreadValues state={state} used={{ family: family || undefined }} />
        {runs.length > 0 ? (
          <ResultsTable entries={runs.flatMap(({ entries }) => entries)} state={state} />
        ) : (
          <p className="empty">No row matches.</p>
        )}
        <p className="note">
          Times are means with 95% intervals, measured in software on the machine of each run. They are not a TPM’s or a
          card’s. Rows are ranked only within a group.
        </p>
        <ul className="bare note footnotes">
          {unique(runs.flatMap(({ results }) => describeTerms(results.terms))).map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
        <details className="note method">
          <summary>Method</summary>
          {methodParagraphs(runs).map((paragraph, at) => (
            <p key={at}>{paragraph}</p>
          ))}
        </details>
      </div>
      {plotted.length > 0 && <TimeByRole runs={plotted} />}
      {plotted.length > 0 && <Details runs={plotted} />}
    </>
  );
}
