import { useEffect, useEffectEvent, useState, type JSX } from "react";
import type { HandRound, RoundPlan } from "../../../classroom/by-hand.js";
import { Button } from "../../ui/controls.js";
import { Problem } from "../../ui/Notice.js";
import { useSeed } from "../context.js";
import { Board, PublicKey } from "./Board.js";
import { ChallengeButtons, Checked, KeyGuess, Reply } from "./stern-moves.js";
import { useMoves } from "./worker.js";

type Seat = "reader" | "card" | "cheat" | "extractor";

const ASK = ["Ask b = 0", "Ask b = 1", "Ask b = 2"];
const PREPARE = ["Light fake, ready for 1 and 2", "Light fake, ready for 0 and 2", "Heavy fake, ready for 0 and 1"];

/** Each seat gets rounds of its own. The extractor's card has another key too, since the other figures show theirs. */
function planOf(seat: Seat, seed: string, round: number): RoundPlan {
  if (seat === "extractor") return { seed: `${seed} rewound`, round };
  return { seed, round: round + { reader: 0, card: 100, cheat: 200 }[seat], needsHardKey: seat === "cheat" };
}

function CardsSide({ round, isCheat }: { round: HandRound; isCheat: boolean }): JSX.Element {
  const { s, sigma, u } = round.card;
  return (
    <Board
      title="Only the card knows"
      rows={[
        [isCheat ? "fake s" : "s", s],
        ["u", u],
        ["σ", sigma],
      ]}
    />
  );
}

function Commitments({ round }: { round: HandRound }): JSX.Element {
  return (
    <p className="row commitments">
      <span className="eyebrow">The card commits</span>
      {round.commitments.map((hex, slot) => (
        <span key={slot}>
          C<sub>{slot}</sub> <code>{hex}</code>
        </span>
      ))}
    </p>
  );
}

export function SternByHand({ as: seat }: { as: Seat }): JSX.Element {
  const seed = useSeed();
  const { move, problem } = useMoves();
  const [open, setOpen] = useState<{ number: number; round: HandRound }>();
  /** Only an extractor gets more than one answer to the open round's commitments. */
  const [answers, setAnswers] = useState<HandRound[]>([]);
  const [isRewound, setIsRewound] = useState(false);
  const [passes, setPasses] = useState<boolean[]>([]);

  function begin(number: number): void {
    move(async (worker) => {
      setOpen({ number, round: await worker.call("playRound", planOf(seat, seed, number)) });
      setAnswers([]);
      setIsRewound(false);
    });
  }
  const beginFirst = useEffectEvent(() => begin(0));
  useEffect(() => beginFirst(), []);

  const trouble = problem && (
    <Problem action={{ label: "Try again", onClick: () => begin(open?.number ?? 0) }}>{problem}</Problem>
  );
  if (!open) return trouble || <p className="note">Making a key…</p>;

  function play(choice: Partial<RoundPlan>, number: number): void {
    move(async (worker) => {
      const answer = await worker.call("playRound", { ...planOf(seat, seed, number), ...choice });
      setAnswers((before) => [...before.filter(({ challenge }) => challenge !== answer.challenge), answer]);
      setIsRewound(false);
      setPasses((before) => Object.assign([...before], { [number]: answer.failedCheck === null }));
    });
  }

  const { number, round } = open;
  const isAnswered = answers.length > 0 && !isRewound;
  const committed = seat === "cheat" ? answers[0] : round;
  return (
    <div className="stack">
      <PublicKey H={round.H} y={round.y} />
      {seat === "cheat" && (
        <ChallengeButtons labels={PREPARE} disabled={isAnswered} onPick={(givesUp) => play({ givesUp }, number)} />
      )}
      {committed && seat !== "extractor" && <CardsSide round={committed} isCheat={seat === "cheat"} />}
      {committed && <Commitments round={committed} />}
      {(seat === "reader" || seat === "extractor") && (
        <ChallengeButtons labels={ASK} disabled={isAnswered} onPick={(challenge) => play({ challenge }, number)} />
      )}
      {seat === "card" && (
        <Reply key={number} challenge={round.challenge} onSend={(reply) => play({ reply }, number)} />
      )}
      <div role="status" className="stack">
        {answers.map((answer) => (
          <Checked key={answer.challenge} round={answer} />
        ))}
      </div>
      {trouble}
      <div className="row">
        {seat === "extractor" && (
          <Button disabled={!isAnswered} onClick={() => setIsRewound(true)}>
            Rewind the card
          </Button>
        )}
        <Button onClick={() => begin(number + 1)}>Next round</Button>
        <span className="note">
          Round {number + 1}.
          {seat !== "extractor" && ` Passed ${passes.filter(Boolean).length} of ${Object.keys(passes).length} so far.`}
        </span>
      </div>
      {seat === "extractor" && <KeyGuess {...round} />}
    </div>
  );
}
