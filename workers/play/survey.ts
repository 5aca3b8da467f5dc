// Learns who takes part in each phase, and who sends to whom, by running its flow with no roles behind it.
import type { Parcel, Phase } from "../../schemes/definition.js";
import { localInputs } from "../../schemes/local-inputs.js";
import type { Target } from "../../schemes/targets.js";
import { actorsOf } from "../actors.js";

/** A flow that has branched this often is in a loop that only a real role can end. */
const MOST_BRANCHES = 16;

export interface Route {
  from: string;
  to: string;
  /** The step that receives it. */
  step: string;
}

export interface PhaseSurvey {
  phase: Phase;
  roles: Set<string>;
  routes: Route[];
  /** The role whose parcel the phase leaves, if the next one takes it up. */
  origin: string | undefined;
  takesPrevious: boolean;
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
    for (const { from } of inputs.filter((input): input is BlankParcel => "from" in input)) {
      const isKnown = survey.routes.some((route) => route.from === from && route.to === to && route.step === step);
      if (from !== to && !isKnown) survey.routes.push({ from, to, step });
      survey.roles.add(from);
    }
    return Promise.resolve(blank(to));
  });
  try {
    const left = await survey.phase.flow(actors, { ...localInputs({}), previous });
    survey.takesPrevious ||= left !== undefined && left === previous;
    survey.origin ??= (left as BlankParcel | undefined)?.from;
  } catch (error) {
    if (!(error instanceof EndlessFlow)) throw error;
  }
  return branches;
}

/** A flow branches only on names, so trying each message's name at each branch enters its loops. */
export async function surveyPhases(target: Target): Promise<PhaseSurvey[]> {
  const surveys: PhaseSurvey[] = [];
  for (const phase of target.phases) {
    const survey: PhaseSurvey = { phase, roles: new Set(), routes: [], origin: undefined, takesPrevious: false };
    const previousFrom = surveys.at(-1)?.origin;
    const branches = await walk(target, survey, previousFrom);
    for (let branch = 0; branch < branches; branch++) {
      for (const name of Object.keys(target.scheme.notes.messages)) {
        await walk(target, survey, previousFrom, { branch, name });
      }
    }
    surveys.push(survey);
  }
  for (const [at, survey] of surveys.entries()) if (!surveys[at + 1]?.takesPrevious) survey.origin = undefined;
  return surveys;
}
