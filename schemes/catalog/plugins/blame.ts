// Errors that come from a plug-in's own code name its file.
import { AttestlabError, messageOf } from "../../../common/errors.js";
import type { ActorStep, FlowContext, Parcel } from "../../shared/definition.js";

type Actors = Record<string, Record<string, ActorStep>>;

export function blame(origin: string, place: string, cause: unknown): AttestlabError {
  const reason = messageOf(cause).replace(/[.?]?$/, (end) => end || ".");
  return new AttestlabError("PLUGIN_FAILED", `The plug-in "${origin}" failed in ${place}: ${reason}`, { cause });
}

/** Anything else would reach the role as an empty or a garbled message. */
function checkInput(input: unknown, call: string): void {
  if (input instanceof Promise) {
    input.catch(() => undefined);
    throw new Error(`an input of ${call} is a promise. Put await before it`);
  }
  const isParcel = typeof input === "object" && input !== null && "name" in input;
  if (input === undefined || isParcel || input instanceof Uint8Array) return;
  throw new Error(`an input of ${call} is neither another step's result nor a Uint8Array`);
}

/** What a step throws, a rejection included, passes through as it is. */
export function guardFlow(
  origin: string,
  phase: string,
  flow: (actors: Actors, context: FlowContext) => Promise<Parcel | void>,
): (actors: Actors, context: FlowContext) => Promise<Parcel | void> {
  return async (actors: Actors, context: FlowContext) => {
    const fromSteps: unknown[] = [];
    const open = new Set<Promise<unknown>>();
    const watch = (role: string, actor: Actors[string], step: string): ActorStep => {
      return (...inputs) => {
        for (const input of inputs) checkInput(input, `${role}.${step}`);
        const result = (actor[step] as ActorStep)(...inputs);
        open.add(result);
        result
          .catch((error: unknown) => fromSteps.push(error))
          .finally(() => open.delete(result))
          .catch(() => undefined);
        return result;
      };
    };
    const watched = Object.entries(actors).map(([role, actor]): [string, Actors[string]] => [
      role,
      new Proxy({}, { get: (_, step) => watch(role, actor, String(step)) }),
    ]);
    let result: Parcel | void;
    try {
      result = await flow(Object.fromEntries(watched), context);
    } catch (error) {
      throw fromSteps.includes(error) ? error : blame(origin, `the phase "${phase}"`, error);
    }
    // A flow that forgot an await, or caught a rejection, must not pass for accepted.
    await Promise.allSettled(open);
    if (fromSteps.length > 0) throw fromSteps[0];
    return result;
  };
}
