// The controls and the outcome of a round of Stern by hand.
import { useState, type JSX } from "react";
import type { Bits, Challenge, HandRound } from "../../../classroom/by-hand.js";
import { Button } from "../../ui/controls.js";
import { Verdict } from "../../ui/Notice.js";
import { BitsForm } from "./BitsForm.js";
import { Board, type BoardRow } from "./Board.js";

const CHALLENGES: Challenge[] = [0, 1, 2];

export function ChallengeButtons(props: {
  labels: string[];
  disabled: boolean;
  onPick: (b: Challenge) => void;
}): JSX.Element {
  return (
    <div className="row">
      {CHALLENGES.map((b) => (
        <Button key={b} disabled={props.disabled} onClick={() => props.onPick(b)}>
          {props.labels[b]}
        </Button>
      ))}
    </div>
  );
}

export function Reply({ challenge, onSend }: { challenge: Challenge; onSend: (reply?: Bits) => void }): JSX.Element {
  const wanted = ["σ and u", "σ and z = u + s", "σ(u) and t = σ(s)"][challenge];
  return (
    <>
      <p>
        The reader asks <b>b = {challenge}</b>, and so wants {wanted}.
      </p>
      {challenge === 0 ? (
        <div className="row">
          <Button className="primary" onClick={() => onSend()}>
            Send
          </Button>
        </div>
      ) : (
        <BitsForm label={challenge === 1 ? "z, 16 bits" : "t, 16 bits"} action="Send" length={16} onBits={onSend} />
      )}
    </>
  );
}

function rowsSeen({ challenge, reader }: HandRound): BoardRow[] {
  const { sigma, z, t, slot0, slot1, slot2 } = reader;
  const u = sigma?.map((_, at) => slot1?.[sigma.indexOf(at)] ?? 0);
  if (challenge === 0)
    return [
      ["σ", sigma],
      ["u", u],
      ["Hu", slot0],
      ["σ(u)", slot1],
    ];
  if (challenge === 1)
    return [
      ["σ", sigma],
      ["z", z],
      ["Hz+y", slot0],
      ["σ(z)", slot2],
    ];
  return [
    ["σ(u)", slot1],
    ["t", t],
    ["σ(u)+t", slot2],
  ];
}

function reasonOf({ challenge, failedCheck, reader }: HandRound): string {
  if (failedCheck === "weight") return `t has weight ${reader.t?.filter(Boolean).length}, and not 2.`;
  if (failedCheck !== null) return "What it rebuilt does not hash to what the card committed to.";
  return (
    [
      "Hu matches C₀, and σ(u) matches C₁.",
      "Hz + y matches C₀, and σ(z) matches C₂.",
      "σ(u) matches C₁, σ(u) + t matches C₂, and t has weight 2.",
    ][challenge] ?? ""
  );
}

export function Checked({ round }: { round: HandRound }): JSX.Element {
  const passed = round.failedCheck === null;
  return (
    <>
      <Board title="What the reader gets and computes" rows={rowsSeen(round)} />
      <Verdict
        accepted={passed}
        title={`The reader ${passed ? "accepts" : "refuses"} the answer to b\u00a0=\u00a0${round.challenge}.`}
      >
        {reasonOf(round)}
      </Verdict>
    </>
  );
}

/** Any vector of the right weight that solves the equation is a key. */
export function KeyGuess({ H, y }: HandRound): JSX.Element {
  const [guess, setGuess] = useState<Bits>();
  const product = H.map((row) => row.reduce((sum, bit, at) => sum ^ (bit & (guess?.[at] ?? 0)), 0));
  const [solves, weight] = [product.join() === y.join(), guess?.filter(Boolean).length];
  const isKey = solves && weight === 2;
  return (
    <>
      <BitsForm label="The key s, 16 bits" action="Test the key" length={16} onBits={setGuess} />
      <div role="status">
        {guess && (
          <Verdict accepted={isKey} title={isKey ? "You have the key." : "That is not a key."}>
            Hs is {solves ? "y" : "not y"}, and its weight is {weight}.
          </Verdict>
        )}
      </div>
    </>
  );
}
