import { Children, isValidElement, useId, useState, type JSX, type ReactNode, type SubmitEvent } from "react";
import { Button } from "../../ui/controls.js";
import { useLesson } from "../context.js";
import { exerciseId } from "../syllabus.js";
import { AnswerField } from "./AnswerField.js";
import { isSavedRight, judge, type Judgement, type Key } from "./judge.js";
import { UNTOUCHED } from "./progress-file.js";
import { recordWork, useProgress } from "./progress.js";
import { isConvertible } from "./units.js";

interface PartProps {
  children: ReactNode;
}

interface OptionProps extends PartProps {
  value: string;
  /** This sentence tells a student why the option is wrong. */
  why?: string;
}

// An exercise sorts its children by these three, and the rest is the question.
export const Option = ({ children }: OptionProps): ReactNode => children;
export const Hint = ({ children }: PartProps): ReactNode => children;
export const Solution = ({ children }: PartProps): ReactNode => children;

function sortParts(
  children: ReactNode,
): Record<"question" | "hints" | "solution", ReactNode[]> & { options: OptionProps[] } {
  const all = Children.toArray(children);
  const ofType = (type: unknown): JSX.Element[] =>
    all.filter((child): child is JSX.Element => isValidElement(child) && child.type === type);
  const [options, hints, solution] = [ofType(Option), ofType(Hint), ofType(Solution)];
  const sorted = new Set<ReactNode>([...options, ...hints, ...solution]);
  const question = all.filter((child) => !sorted.has(child));
  return { question, hints, solution, options: options.map(({ props }) => props as OptionProps) };
}

function Options(props: { options: OptionProps[]; chosen: string; onChange: (value: string) => void }): JSX.Element {
  const group = useId();
  return (
    <div role="radiogroup" aria-label="Your answer" className="choices">
      {props.options.map(({ value, children }) => (
        <label key={value}>
          <input
            type="radio"
            name={group}
            value={value}
            checked={value === props.chosen}
            onChange={() => props.onChange(value)}
          />
          <span>{children}</span>
        </label>
      ))}
    </div>
  );
}

function labelOf(key: Key): string {
  if (key.kind === "bits") return `Your answer, ${key.value.length} bits`;
  const unit = key.kind === "number" ? key.unit : undefined;
  return isConvertible(unit) ? `Your answer, in ${unit} unless you type a unit` : "Your answer";
}

function Feedback({ verdict, advice }: Judgement): JSX.Element {
  const openings = { right: "Right.", wrong: "Not yet.", unreadable: "" };
  const colours = { right: "accepted", wrong: "rejected", unreadable: "weak" };
  return (
    <p className={`feedback ${colours[verdict]}`}>
      <strong>{openings[verdict]}</strong> {advice}
    </p>
  );
}

export function Exercise({ id, children }: PartProps & { id: string }): JSX.Element {
  const lesson = useLesson();
  const key = lesson.keys[id];
  const workId = exerciseId(lesson, id);
  const { progress, trouble } = useProgress();
  const work = progress.exercises[workId] ?? UNTOUCHED;
  const [draft, setDraft] = useState(work.answer);
  const [checked, setChecked] = useState(work.tries > 0 ? work.answer : undefined);
  const [hintsShown, setHintsShown] = useState(0);
  const [solutionIsShown, setSolutionIsShown] = useState(false);
  if (!key) throw new Error(`The exercise ${workId} has no key.`);

  const { question, options, hints, solution } = sortParts(children);
  const title = `Exercise ${Object.keys(lesson.keys).indexOf(id) + 1}`;
  const isSolved = isSavedRight(key, work.answer);
  const ofDraft: Judgement = isSolved && draft === work.answer ? { verdict: "right" } : judge(key, draft);
  const judgement = checked === draft ? ofDraft : undefined;
  const why = options.find(({ value }) => value === draft)?.why;

  const check = (event: SubmitEvent): void => {
    event.preventDefault();
    setChecked(draft);
    const isNewTry = ofDraft.verdict !== "unreadable" && draft !== work.answer;
    if (isNewTry && !isSolved) recordWork(workId, { answer: draft, tries: work.tries + 1 });
  };
  function showHint(): void {
    setHintsShown(hintsShown + 1);
    if (!isSolved) recordWork(workId, { hints: Math.max(work.hints, hintsShown + 1) });
  }
  function toggleSolution(): void {
    setSolutionIsShown(!solutionIsShown);
    if (!isSolved) recordWork(workId, { sawSolution: true });
  }

  return (
    <form className="exercise" aria-label={title} data-exercise={id} onSubmit={check}>
      <div className="row">
        <h3>{title}</h3>
        {isSolved && <span className="badge accepted screen-only">Solved</span>}
      </div>
      {question}
      {key.kind === "choice" && <Options options={options} chosen={draft} onChange={setDraft} />}
      <div className="toolbar screen-only">
        {key.kind !== "choice" && (
          <AnswerField label={labelOf(key)} value={draft} onChange={setDraft} isBits={key.kind === "bits"} />
        )}
        <button className="button primary">Check</button>
        <Button disabled={hintsShown === hints.length} onClick={showHint}>
          Hint
        </Button>
        <Button aria-expanded={solutionIsShown} onClick={toggleSolution}>
          Worked answer
        </Button>
      </div>
      {key.kind !== "choice" && <p className="answer-line">Answer:</p>}
      <div role="status" className="screen-only">
        {judgement && <Feedback verdict={judgement.verdict} advice={why ?? judgement.advice} />}
        {judgement && trouble && <p className="field-problem">{trouble}</p>}
        {hints.slice(0, hintsShown).map((hint, at) => (
          <p key={at} className="hint">
            <b>Hint.</b> {hint}
          </p>
        ))}
      </div>
      <p className={solutionIsShown ? "solution" : "solution folded"}>
        <b>Worked answer.</b> {solution}
      </p>
    </form>
  );
}
