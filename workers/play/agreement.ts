// From the two hellos, each side works out the same phases to play, or the same reason why there are none.
import { AttestlabError } from "../../wasm/bindings/errors.js";
import type { Hello } from "./frames.js";
import type { PhaseSurvey } from "./survey.js";

/** Roles whose acceptance is a verdict on the other side. */
const JUDGING_ROLES = ["verifier", "reader"];

function mismatch(reason: string): never {
  throw new AttestlabError("MISMATCH", reason);
}

const nameOf = ({ phase }: PhaseSurvey): string => phase.name;
const listed = (names: readonly string[]): string => names.join(", ") || "nothing";
const takesPart = ({ roles }: PhaseSurvey, side: Hello): boolean => side.roles.some((role) => roles.has(role));

/** A recurring phase in which a verifier or a reader takes part, and that leaves nothing for the next to check. */
export function givesVerdict({ phase, roles, origin }: PhaseSurvey): boolean {
  return phase.repeats && origin === undefined && JUDGING_ROLES.some((role) => roles.has(role));
}

function checkCast(own: Hello, other: Hello, surveys: PhaseSurvey[]): void {
  const described = ({ target, rounds }: Hello): string => (rounds === null ? target : `${target} in ${rounds} rounds`);
  if (own.target !== other.target) mismatch(`This side plays ${own.target}, and the other ${other.target}.`);
  if (own.rounds !== other.rounds) mismatch(`This side plays ${described(own)}, and the other ${described(other)}.`);
  if (own.serves && other.serves) mismatch("Both sides are servers.");
  const shared = own.roles.filter((role) => other.roles.includes(role));
  if (shared.length > 0) mismatch(`Both sides play the ${listed(shared)}.`);
  if (other.roles.length === 0 || !other.roles.every((role) => surveys.some(({ roles }) => roles.has(role)))) {
    mismatch(`The other side plays ${listed(other.roles)}, which ${own.target} does not have.`);
  }
}

/** The first phase hands out keys to whoever is there. A phase played on request goes on without mere listeners. */
function missingRoles(survey: PhaseSurvey, surveys: PhaseSurvey[], sides: Hello[]): string[] {
  if (survey === surveys[0]) return [];
  const needed = survey.phase.onRequest ? new Set(survey.routes.map(({ from }) => from)) : survey.roles;
  return [...needed].filter((role) => !sides.some(({ roles }) => roles.includes(role)));
}

function defaultPhases(surveys: PhaseSurvey[], sides: Hello[]): string[] {
  const sideOf = (role: string): number => sides.findIndex(({ roles }) => roles.includes(role));
  const crosses = ({ routes }: PhaseSurvey): boolean =>
    routes.some(({ from, to }) => sideOf(from) >= 0 && sideOf(to) >= 0 && sideOf(from) !== sideOf(to));
  const canPlay = (survey: PhaseSurvey): boolean => missingRoles(survey, surveys, sides).length === 0;
  const ordinary = surveys.filter(({ phase }) => !phase.onRequest);
  const playsRecurring = ordinary.filter(({ phase }) => phase.repeats).every(canPlay);
  const isWanted = (survey: PhaseSurvey): boolean => {
    if (survey === surveys[0]) return crosses(survey);
    if (survey.phase.repeats) return playsRecurring;
    return canPlay(survey) && !sides.some(({ done }) => done.includes(nameOf(survey)));
  };
  return ordinary.filter(isWanted).map(nameOf);
}

function withServer(server: Hello, client: Hello, surveys: PhaseSurvey[], byDefault: string[]): string[] {
  const allowed = server.phases ?? surveys.filter(({ phase }) => !phase.onRequest).map(nameOf);
  const chosen = client.phases ?? byDefault.filter((name) => allowed.includes(name));
  const refused = chosen.filter((name) => !allowed.includes(name));
  if (refused.length > 0) mismatch(`The server plays ${listed(allowed)}, and not ${listed(refused)}.`);

  // A nonce lives in one run's copy of the role. Kept any longer, it could be answered twice.
  for (const [at, survey] of surveys.entries()) {
    const pair = surveys.slice(at, at + 2).map(nameOf);
    const leavesNonce = survey.phase.repeats && survey.origin !== undefined && takesPart(survey, server);
    if (leavesNonce && pair.some((name) => chosen.includes(name)) && !pair.every((name) => chosen.includes(name))) {
      mismatch(`A server plays ${pair.join(" and ")} only together, in one run.`);
    }
  }
  return chosen;
}

function betweenEquals(own: Hello, other: Hello, surveys: PhaseSurvey[], byDefault: string[]): string[] {
  const chosen = own.phases ?? other.phases ?? byDefault;
  const needsBoth = surveys.some(({ phase }) => phase.onRequest && chosen.includes(phase.name));
  const [ownList, otherList] = [own, other].map(({ phases }) => listed(phases ?? (needsBoth ? byDefault : chosen)));
  if (ownList !== otherList) mismatch(`This side plays the phases ${ownList}, and the other ${otherList}.`);
  return chosen;
}

/** Otherwise a client could be "accepted" by a reader or a verifier for a run in which it proved nothing. */
function checkVerdict(side: Hello, chosen: string[], surveys: PhaseSurvey[]): void {
  const judge = side.roles.find((role) => JUDGING_ROLES.includes(role));
  const alsoServesJoins = side.serves && side.roles.length > 1;
  const verdict = surveys.find(givesVerdict) ?? surveys.at(-1);
  if (judge === undefined || side.phases !== null || alsoServesJoins || !verdict) return;
  if (!chosen.includes(nameOf(verdict))) {
    mismatch(`This run would end before "${nameOf(verdict)}". For that, the ${judge}'s side must name its phases.`);
  }
}

/** Throws MISMATCH unless the two fit. */
export function agreeOnPhases(own: Hello, other: Hello, surveys: PhaseSurvey[]): PhaseSurvey[] {
  checkCast(own, other, surveys);
  const sides = [own, other];
  const byDefault = defaultPhases(surveys, sides);
  const [server, client] = own.serves ? [own, other] : [other, own];
  const chosen = server.serves
    ? withServer(server, client, surveys, byDefault)
    : betweenEquals(own, other, surveys, byDefault);
  const unknown = chosen.filter((name) => !surveys.map(nameOf).includes(name));
  if (unknown.length > 0) mismatch(`${own.target} has no phase ${listed(unknown)}.`);

  const agreed = surveys.filter((survey) => chosen.includes(nameOf(survey)));
  if (agreed.length === 0) mismatch(`The ${listed(own.roles)} and the ${listed(other.roles)} have no phase to play.`);
  for (const survey of agreed) {
    const missing = missingRoles(survey, surveys, sides);
    if (missing.length > 0) mismatch(`The phase "${nameOf(survey)}" needs the ${listed(missing)}, on either side.`);
  }
  for (const side of sides) checkVerdict(side, chosen, surveys);
  return agreed;
}
