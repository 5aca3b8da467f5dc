// Learns who takes part in each phase, and who sends to whom, by running its flow with no roles behind it.
import type { Target } from "../../schemes/catalog/targets.js";
import type { Parcel, Phase } from "../../schemes/shared/definition.js";
import { localInputs } from "../../schemes/shared/local-inputs.js";
import { isJudge } from "../../wasm/bindings/binding.js";
import { actorsOf } from "../../workers/conductor.js";

/** A flow that has branched this often is in a loop that only a real role can end. */
const MOST_BRANCHES = 16;

/** These roles hold nothing of one client in particular, so they can serve many. */
export const isServing = (role: string): boolean => role === "issuer" || isJudge(role);

/**
 * The first phase hands out keys. An enrolment, such as a join, happens once, and a proof recurs. A request, such as a
 * revocation, cannot be undone, and so is played only when it is named.
 */
export type PhaseKind = "first" | "enrolment" | "proof" | "request";

export interface Route {
  from: string;
  to: string;
  /** This step of the receiver takes the parcel. */
  step: string;
}

export interface PhaseSurvey {
  phase: Phase;
  kind: PhaseKind;
  roles: Set<string>;
  routes: Route[];
  /** The phase leaves a parcel of this role, if the next phase takes it up. */
  origin: string | undefined;
  takesPrevious: boolean;
  usesMessage: boolean;
  /** These roles are handed the message or the basename. */
  takeInputs: Set<string>;
  /** A judge takes part in this proof, and it leaves nothing for the next phase to check. */
  givesVerdict: boolean;
  /** What this proof makes answers one judge's nonce. */
  isForOneJudge: boolean;
}

class EndlessFlow extends Error {}

interface BlankParcel extends Parcel {
  from: string;
}

/** Walks the flow once and returns how often it read a parcel's name. Each is empty, but for the one given. */
async function walk(
  { scheme }: Target,
  survey: PhaseSurvey,
  previousFrom: string | undefined,
  given?: { branch: number; name: string },
): Promise<number> {
  const { message, basename } = localInputs({});
  let branches = 0;
  const blank = (from: string): BlankParcel => ({
    from,
    get name(): string {
      if (branches === MOST_BRANCHES) throw new EndlessFlow();
      return branches++ === given?.branch ? given.name : "";
    },
  });
  const previous = previousFrom === undefined ? undefined : blank(previousFrom);
  const actors = actorsOf(scheme.roles, (to, step, inputs) => {
    survey.takesPrevious ||= inputs.some((input) => input === previous);
    survey.roles.add(to);
    if (inputs.some((input) => input === message || input === basename)) survey.takeInputs.add(to);
    for (const { from } of inputs.filter((input): input is BlankParcel => "from" in input)) {
      const isKnown = survey.routes.some((route) => route.from === from && route.to === to && route.step === step);
      if (from !== to && !isKnown) survey.routes.push({ from, to, step });
      survey.roles.add(from);
    }
    return Promise.resolve(blank(to));
  });
  try {
    const left = await survey.phase.flow(actors, {
      basename,
      previous,
      get message() {
        survey.usesMessage = true;
        return message;
      },
    });
    survey.takesPrevious ||= left !== undefined && left === previous;
    survey.origin ??= (left as BlankParcel | undefined)?.from;
  } catch (error) {
    if (!(error instanceof EndlessFlow)) throw error;
  }
  return branches;
}

function kindOf(phase: Phase, phases: readonly Phase[]): PhaseKind {
  if (phase.onRequest) return "request";
  if (phase === phases[0] && phases.length > 1 && !phase.repeats) return "first";
  const isProof = phases.some(({ repeats }) => repeats) ? phase.repeats : phase === phases.at(-1);
  return isProof ? "proof" : "enrolment";
}

/** A flow branches only on names, so trying each message's name at each branch enters its loops. */
export async function surveyPhases(target: Target): Promise<PhaseSurvey[]> {
  const surveys: PhaseSurvey[] = [];
  for (const phase of target.phases) {
    const survey: PhaseSurvey = {
      ...{ phase, kind: kindOf(phase, target.phases), roles: new Set(), routes: [], origin: undefined },
      ...{ takesPrevious: false, usesMessage: false, takeInputs: new Set(), givesVerdict: false, isForOneJudge: false },
    };
    const previousFrom = surveys.at(-1)?.origin;
    const branches = await walk(target, survey, previousFrom);
    for (let branch = 0; branch < branches; branch++) {
      for (const name of Object.keys(target.scheme.notes.messages)) {
        await walk(target, survey, previousFrom, { branch, name });
      }
    }
    surveys.push(survey);
  }
  for (const [at, survey] of surveys.entries()) {
    if (!surveys[at + 1]?.takesPrevious) survey.origin = undefined;
    if (survey.kind !== "proof") continue;
    const hasJudge = [...survey.roles].some(isJudge);
    survey.givesVerdict = hasJudge && survey.origin === undefined;
    survey.isForOneJudge = hasJudge || survey.usesMessage;
  }
  return surveys;
}

/** Gives the phases of a proof that this one builds on. A request builds only on what no judge had a part in. */
export function prerequisitesOf(survey: PhaseSurvey, surveys: PhaseSurvey[]): PhaseSurvey[] {
  if (survey.kind !== "proof" && survey.kind !== "request") return [];
  const earlier = surveys
    .slice(0, surveys.indexOf(survey))
    .filter((each) => each.kind === "proof" && !each.givesVerdict);
  return survey.kind === "proof" ? earlier : earlier.filter(({ isForOneJudge }) => !isForOneJudge);
}

/** If a proof signs the message and its judge sends nothing, only a nonce in the message stops a replay. */
export function needsNonceInMessage(surveys: PhaseSurvey[]): boolean {
  const proofs = surveys.filter(({ kind }) => kind === "proof");
  const isChallenged = proofs.some(({ routes }) => routes.some(({ from }) => isJudge(from)));
  return !isChallenged && proofs.some(({ usesMessage }) => usesMessage);
}
