import { useCallback, type JSX } from "react";
import { narrowRun, type Run } from "../../report/runs.js";
import type { ViewState } from "../shell/address.js";
import { Chart } from "../ui/Chart.js";
import { chosenKey, Segments } from "../ui/controls.js";
import { UnreadValues } from "../ui/Unread.js";

const COST_CHOICES = { time: "Time", instructions: "Exact counts" };
const COLOURS = [1, 0, 3, 2, 4, 5].map((number) => `var(--colour-${number})`);
const FRAME_HEIGHT = 440;

export const costOf = (state: ViewState): keyof typeof COST_CHOICES => chosenKey(COST_CHOICES, state.get("cost"));

export function TradeOffs({ runs, state }: { runs: Run[]; state: ViewState }): JSX.Element {
  const cost = costOf(state);
  const draw = useCallback(
    async (width: number) => {
      const [{ drawSizePlot }, { COSTS }, { nameByTitles }] = await Promise.all([
        import("../../report/plots/size.js"),
        import("../../report/plots/size-layout.js"),
        import("../../report/print.js"),
      ]);
      const titled = runs.map((run) => narrowRun(run));
      nameByTitles(titled);
      return drawSizePlot(titled, { width, height: FRAME_HEIGHT, cost: COSTS[cost], colours: COLOURS });
    },
    [runs, cost],
  );
  return (
    <div className="panel stack trade-offs">
      <div className="row">
        <h2>Size against {cost}</h2>
        <div className="push compact">
          <Segments
            label="Cost"
            value={cost}
            choices={COST_CHOICES}
            onChange={(next) => state.set({ cost: next === "time" ? undefined : next })}
          />
        </div>
      </div>
      <UnreadValues state={state} used={{ cost }} />
      {runs.length > 0 ? (
        <Chart label={`The bytes of one use against its ${cost}, on logarithmic scales`} draw={draw} />
      ) : (
        <p className="empty">No row is on show.</p>
      )}
      <p className="note">
        Lower left is cheaper. A ring marks a set of 128 bits or more that no other with its job and language beats in
        both size and {cost}. Rings compare the means within one run.
        {cost === "instructions" &&
          " Counts are of WebAssembly instructions on fixed seeds, and are the same on every machine. Some instructions take far longer than others."}
      </p>
    </div>
  );
}
