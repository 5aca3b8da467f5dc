import { useCallback, useState, type JSX } from "react";
import { formatCount, formatOdds, plural } from "../../common/format.js";
import { figures } from "../../common/sheet/blocks.js";
import { keyOf } from "../flows/runs.js";
import { Chart } from "../ui/Chart.js";
import { Button } from "../ui/controls.js";
import { Powers } from "../ui/Powers.js";
import { Table } from "../ui/Table.js";
import { pause, TaskStatus, useTask } from "../ui/task.js";
import { withAttacker, type AttackProps } from "./attacker.js";
import type { Odds } from "./odds-plot.js";

const TRIES = 1000;
const BATCH = 40;
/** The cheat pauses between batches, so that the dots can be seen to settle. */
const PACE_MS = 60;
const LEAST_PLOTTED = 1 / (2 * TRIES);
const MOST_ROUNDS = 12;
/** With so few keys, a thousand fakes may include a real one. */
const TINY_BELOW_BITS = 20;

function theory(mostRounds: number, perRound: number): Odds[] {
  const counts = Array.from({ length: Math.min(mostRounds, MOST_ROUNDS) }, (_, at) => at + 1);
  const odds = counts.map((rounds) => ({ rounds, predicted: perRound ** rounds, runs: 0, wins: 0 }));
  return odds.filter(({ predicted }) => predicted >= LEAST_PLOTTED);
}

const COLUMNS = [{ title: "Rounds" }, ...figures("Tries", "Got in", "Expected")];

function rowOf({ rounds, runs, wins, predicted }: Odds): string[] {
  return [`${rounds}`, formatCount(runs), formatCount(wins), (runs * predicted).toFixed(1)];
}

export function Cheat({ target, seed }: AttackProps): JSX.Element {
  const { rounds = 1, soundnessBits = 0 } = target.scheme.facts?.(target.choice) ?? {};
  const perRound = 2 ** (-soundnessBits / rounds);
  const [untried] = useState(() => theory(rounds, perRound)); // a new target makes a new figure

  const [series, setSeries] = useState(0);
  const cheating = useTask<void, Odds[]>(series > 0 ? keyOf(target, [seed, series]) : undefined, (signal, report) =>
    withAttacker(signal, async (attacker) => {
      const publicKey = await attacker.call("publicKey", target.name, seed);
      const odds = [...untried];
      for (let runs = BATCH; runs <= TRIES; runs += BATCH) {
        for (const [at, before] of odds.entries()) {
          const coins = [seed, series, runs, at].join(" ");
          const { wins } = await attacker.call("cheat", target.name, publicKey, before.rounds, BATCH, coins);
          odds[at] = { ...before, runs, wins: before.wins + wins };
        }
        report([...odds]);
        await pause(PACE_MS, signal);
      }
    }),
  );
  const odds = cheating.soFar ?? untried;
  const floor = Math.max(LEAST_PLOTTED, (untried.at(-1)?.predicted ?? 0) / 4);
  const draw = useCallback(
    async (width: number) => (await import("./odds-plot.js")).oddsPlot(odds, floor, width),
    [odds, floor],
  );
  const isTiny = (target.scheme.strength(target.choice)?.estimatedBits ?? Infinity) < TINY_BELOW_BITS;
  const tried = odds[0]?.runs ?? 0;

  return (
    <div className="split">
      <div className="panel stack">
        <p>
          This card has only the public key. In each round it prepares for every challenge but one, and hopes. The
          reader is the real one.
        </p>
        <p>
          By theory it survives a round with odds of <b>{(100 * perRound).toFixed(1)}%</b>, and all{" "}
          {plural(rounds, "round")} of this set with odds of{" "}
          <b>
            <Powers>{formatOdds(soundnessBits)}</Powers>
          </b>
          .
        </p>
        {isTiny && (
          <p className="note">This set is so small that the cheat may stumble on a true key, and beat the theory.</p>
        )}
        <Button className="primary" onClick={() => setSeries(series + 1)}>
          Let it try {formatCount(TRIES)} times
        </Button>
        <TaskStatus
          task={cheating}
          label={`${formatCount(tried)} tries for each number of rounds`}
          fraction={tried / TRIES}
        />
        {tried > 0 && <Table columns={COLUMNS} rows={odds.map(rowOf)} />}
      </div>
      <div className="panel stack">
        <p className="eyebrow">How often the cheat gets in</p>
        <Chart label="The cheat's share of wins against the number of rounds, on a logarithmic scale" draw={draw} />
        <ul className="legend">
          <li className="colour-1">theory</li>
          <li className="colour-0">counted here, with a 95% interval</li>
        </ul>
      </div>
    </div>
  );
}
