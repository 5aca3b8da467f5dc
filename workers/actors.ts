import type { Parcel } from "../schemes/definition.js";

type StepHandler<P> = (role: string, step: string, inputs: (Parcel | Uint8Array)[]) => Promise<P>;

/** Actors on which any name is a step. */
export function actorsOf<P>(roles: readonly string[], handle: StepHandler<P>): never {
  const actor = (role: string): object => {
    const stepNamed =
      (step: string) =>
      (...inputs: (Parcel | Uint8Array | undefined)[]) =>
        handle(
          role,
          step,
          inputs.filter((input) => input !== undefined),
        );
    return new Proxy({}, { get: (_, step) => stepNamed(String(step)) });
  };
  return Object.fromEntries(roles.map((role) => [role, actor(role)])) as never;
}
