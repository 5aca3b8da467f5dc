// Each side offers what its own settings and state allow, before it has heard from the other. The run is the longest
// that both have offered, so the other side can agree or leave, and never add a phase or take one out.
import { AttestlabError } from "../../common/errors.js";
import { isJudge } from "../../wasm/bindings/binding.js";
import type { Side } from "../state/side.js";
import type { Hello } from "../wire/frames.js";
import { isServing, prerequisitesOf, type PhaseKind, type PhaseSurvey } from "./survey.js";

function mismatch(reason: string): never {
  throw new AttestlabError("MISMATCH", reason);
}

const namesOf = (surveys: PhaseSurvey[]): string[] => surveys.map(({ phase }) => phase.name);
const listed = (names: readonly string[]): string => names.join(", ") || "nothing";

/** A side with something to show proposes whole runs. Only an issuer or a judge follows a proposal. */
export function offerOf(side: Side, named: string[] | null, serves: boolean): Pick<Hello, "runs" | "follows"> {
  const { roles, surveys } = side;
  if (named) return serves ? { runs: [], follows: named } : { runs: [named], follows: [] };
  const ofKind = (kind: PhaseKind): PhaseSurvey[] => surveys.filter((survey) => survey.kind === kind);
  const [first, enrolment, proof] = [ofKind("first"), ofKind("enrolment"), ofKind("proof")];
  if (roles.every(isServing)) return { runs: [], follows: namesOf([...first, ...enrolment, ...proof]) };

  let runs = [proof, proof.filter(({ phase }) => !phase.alternative)];
  const joining = enrolment.flatMap((survey) => [...survey.roles]);
  const toJoin = enrolment.filter(({ phase }) => !side.memory.group("done").has(phase.name));
  if (!joining.some((role) => roles.includes(role) && !isServing(role))) {
    runs = runs.flatMap((run) => [[...first, ...run], run]);
  } else if (toJoin.length > 0) {
    // A join names the platform, so one that crosses the wire is a run of its own.
    const isPrivate = joining.every((role) => roles.includes(role));
    runs = isPrivate ? runs.map((run) => [...toJoin, ...run]) : [[...first, ...toJoin], toJoin];
  }
  return { runs: runs.map(namesOf), follows: [] };
}

function checkRoles(own: Hello, other: Hello, roles: readonly string[]): void {
  const described = ({ target, rounds }: Hello): string => (rounds === null ? target : `${target} in ${rounds} rounds`);
  if (own.target !== other.target) mismatch(`This side plays ${own.target}, and the other ${other.target}.`);
  if (own.rounds !== other.rounds) mismatch(`This side plays ${described(own)}, and the other ${described(other)}.`);
  const shared = own.roles.filter((role) => other.roles.includes(role));
  if (shared.length > 0) mismatch(`Both sides play the ${listed(shared)}.`);
  if (other.roles.length === 0 || !other.roles.every((role) => roles.includes(role))) {
    mismatch(`The other side plays ${listed(other.roles)}, which ${own.target} does not have.`);
  }
  if (other.roles.some(isJudge) && other.nonce === null) mismatch("The other side judges, and has sent no nonce.");
}

function commonRun(own: Hello, other: Hello, surveys: PhaseSurvey[]): PhaseSurvey[] {
  const offers = (run: string[], { runs, follows }: Hello): boolean =>
    runs.some((each) => each.join() === run.join()) || run.every((name) => follows.includes(name));
  const common = [...own.runs, ...other.runs].filter((run) => run.length > 0 && offers(run, own) && offers(run, other));
  const [longest] = common.sort((a, b) => b.length - a.length);
  if (longest) return surveys.filter(({ phase }) => longest.includes(phase.name));
  const describe = ({ runs: [run], follows }: Hello): string =>
    run ? `the phases ${listed(run)}` : `those that it is asked for of ${listed(follows)}`;
  return mismatch(`This side plays ${describe(own)}, and the other ${describe(other)}.`);
}

/** A judge that follows takes only a whole proof, or else a run that its issuer is there for. */
function checkVerdict({ judge, roles, surveys }: Side, run: PhaseSurvey[]): void {
  const proofs = run.filter(({ isForOneJudge }) => isForOneJudge);
  if (judge === undefined || (proofs.length === 0 && roles.includes("issuer"))) return;
  const verdict = proofs.find(({ givesVerdict }) => givesVerdict) ?? surveys.find(({ givesVerdict }) => givesVerdict);
  const whole = verdict ? [...prerequisitesOf(verdict, surveys).filter((each) => each.isForOneJudge), verdict] : [];
  if (whole.every((survey) => run.includes(survey))) return;
  if (run.includes(verdict as PhaseSurvey))
    mismatch(`The ${judge} plays ${namesOf(whole).join(" and ")} only together.`);
  mismatch(`This run would end before "${verdict?.phase.name}", and the ${judge}'s side has not asked for that.`);
}

/** Throws MISMATCH unless the two fit. */
export function agreeOnPhases(side: Side, own: Hello, other: Hello): PhaseSurvey[] {
  checkRoles(own, other, side.target.scheme.roles);
  const run = commonRun(own, other, side.surveys);
  for (const { phase, kind, roles, routes } of run) {
    // The first phase hands out keys to whoever is there. A phase played on request goes on without mere listeners.
    const needed = { first: [], request: routes.map(({ from }) => from), enrolment: roles, proof: roles }[kind];
    const missing = [...new Set(needed)].filter((role) => ![...own.roles, ...other.roles].includes(role));
    if (missing.length > 0) mismatch(`The phase "${phase.name}" needs the ${listed(missing)}, on either side.`);
  }
  if (own.follows.length > 0) checkVerdict(side, run);
  const offersKey = run[0]?.kind === "first" && other.roles.includes("issuer") && side.keyId === null;
  if (offersKey && side.judge !== undefined && !other.roles.every(isServing)) {
    mismatch(`The ${side.judge} takes no issuer's key from a side that it judges. Give it one with "trust".`);
  }
  return run;
}
