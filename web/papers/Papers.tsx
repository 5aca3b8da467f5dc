import type { JSX } from "react";
import { salvage } from "../../bench/sampling/failure.js";
import { entryOf } from "../../common/collections.js";
import type { Sheet } from "../../common/sheet/sheet.js";
import { PAPERS_FORMAT, type ComparedPaper } from "../../report/papers/comparison.js";
import {
  comparePapers,
  PAPERS,
  papersSheet,
  publishedPapers,
  type PapersComparison,
  type PapersProgress,
} from "../../report/papers/index.js";
import type { Paper } from "../../report/papers/types.js";
import { hrefTo, useAddress } from "../shell/address.js";
import { readStored, store } from "../shell/storage.js";
import { Store, useStore } from "../shell/store.js";
import { Button } from "../ui/controls.js";
import { Exporter, SHEET_EXPORTS, type Export } from "../ui/Exporter.js";
import { Measurement, useMeasurement, useShownPart } from "../ui/measurement.js";
import { Notice, Problem } from "../ui/Notice.js";
import { Powers } from "../ui/Powers.js";
import { SheetView } from "../ui/SheetView.js";
import { TaskStatus, useTask } from "../ui/task.js";
import { UnreadKeys } from "../ui/Unread.js";
import { ViewHeading } from "../ui/ViewHeading.js";

type Conclusion = ComparedPaper["conclusions"][number];

const TONES: Record<Conclusion["verdict"], string> = {
  holds: "strong",
  "holds in part": "weak",
  "does not hold": "broken",
  "cannot tell": "unknown",
};

/** Returns what this browser last measured for a paper. */
function loadStored(id: string): PapersComparison | undefined {
  try {
    const kept = JSON.parse(readStored(`papers.${id}`) ?? "") as PapersComparison;
    return kept.format === PAPERS_FORMAT && Array.isArray(kept.papers[0]?.conclusions) ? kept : undefined;
  } catch {
    return undefined;
  }
}

interface PaperState {
  measurement: Measurement<PapersProgress>;
  /** A comparison is not kept if the browser had no room for it. */
  latest: Store<{ comparison: PapersComparison; isKept: boolean }>;
}

/** A paper's measurement and its result outlast the view. */
const states = new Map<string, PaperState>();

const stateOf = ({ id, citation }: Paper): PaperState =>
  entryOf(states, id, () => ({
    measurement: new Measurement({ title: `The measurement for ${citation}`, path: ["papers", id] }),
    latest: new Store({ comparison: loadStored(id) ?? publishedPapers(id), isKept: true }),
  }));

/** The view sets the conclusions out by itself, above the tables. */
const tablesOf = (comparison: PapersComparison): Promise<Sheet> =>
  papersSheet({ ...comparison, papers: comparison.papers.map((paper) => ({ ...paper, conclusions: [] })) });

const exportsOf = (id: string, comparison: PapersComparison): Export[] =>
  SHEET_EXPORTS.map(([format, title, ending]) => ({
    title,
    file: `papers-${id}.${ending}`,
    make: async () => (await import("../../common/sheet/render.js")).renderSheet(await papersSheet(comparison), format),
  }));

function Claims({ paper, conclusions }: { paper: Paper; conclusions: Conclusion[] }): JSX.Element {
  return (
    <ul className="bare conclusions">
      {paper.claims.map(({ claim }) => {
        const tested = conclusions.find((conclusion) => conclusion.claim === claim);
        return (
          <li key={claim}>
            {tested ? (
              <span className={`outcome ${TONES[tested.verdict]}`}>{tested.verdict}</span>
            ) : (
              <span className="note">not tested yet</span>
            )}
            <p>
              <Powers>{claim}</Powers>
            </p>
            {tested && (
              <p className="note">
                <Powers>{tested.evidence}</Powers>
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function PaperView({ paper }: { paper: Paper }): JSX.Element {
  const { id } = paper;
  const { measurement, latest } = stateOf(paper);
  const { comparison, isKept } = useStore(latest);
  const measuring = useMeasurement(measurement, async (signal, report) => {
    const { measured, failure } = await salvage(comparePapers(id, { signal, onProgress: report }));
    signal.throwIfAborted();
    latest.set({ comparison: measured, isKept: store(`papers.${id}`, JSON.stringify(measured)) });
    if (failure) throw failure;
  });
  const date = comparison.environment?.date;
  const sheet = useTask(date ?? "published", () => tablesOf(comparison));

  return (
    <>
      <div className="panel stack">
        <div className="toolbar">
          <div className="premise">
            <h2>What the paper concludes</h2>
            <p className="note">
              {date
                ? `Tested in this browser on ${date.slice(0, 10)}.`
                : "Measuring repeats the paper's work here, and tests each claim. It can take a minute or two."}
            </p>
          </div>
          <Button className="primary push" onClick={measuring.start}>
            {date ? "Measure again" : "Measure here"}
          </Button>
          <Exporter exports={exportsOf(id, comparison)} />
        </div>
        <TaskStatus
          task={measuring}
          label={`Timing ${measuring.soFar?.target ?? "…"}`}
          fraction={measuring.soFar?.fraction}
        />
        {!isKept && <Notice>The browser has no room to keep this measurement past a reload. Export it.</Notice>}
        <Claims paper={paper} conclusions={comparison.papers[0]?.conclusions ?? []} />
      </div>
      {sheet.error && <Problem>{sheet.error}</Problem>}
      {sheet.value && (
        <div className="panel">
          <SheetView sheet={sheet.value} />
        </div>
      )}
    </>
  );
}

export default function Papers(): JSX.Element {
  const first = PAPERS[0] as Paper;
  const [, asked = first.id] = useAddress().path;
  const paper = PAPERS.find(({ id }) => id === asked) ?? first;
  useShownPart(paper.id);
  return (
    <>
      <ViewHeading title="Papers">The published tables, beside this device’s figures for the same work.</ViewHeading>
      <UnreadKeys known={[]} />
      <nav className="tabs" aria-label="Papers">
        {PAPERS.map(({ id, citation }) => (
          <a key={id} href={hrefTo(["papers", id])} aria-current={id === paper.id ? "page" : undefined}>
            {citation}
          </a>
        ))}
      </nav>
      {paper.id !== asked && <Notice>There is no paper “{asked.slice(0, 40)}”, so this is the first.</Notice>}
      <PaperView key={paper.id} paper={paper} />
    </>
  );
}
