// The worker in which `fit` measures and emulates, so that a page stays alive and either can be cancelled.
import { restoreTarget, type TargetReference } from "../../schemes/reference.js";
import type { AvrFigures } from "../../workers/avr/specification.js";
import { reportProgress, serveCalls } from "../../workers/remote.js";
import type { PhaseSample } from "./measurement.js";
import { samplePhases } from "./sample.js";

const service = {
  async sample(reference: TargetReference, use: string[], ms: number): Promise<PhaseSample[]> {
    return samplePhases(await restoreTarget(reference), use, ms);
  },

  async emulate(reference: TargetReference): Promise<AvrFigures> {
    const { emulateTarget } = await import("../../workers/avr/emulate.js");
    return emulateTarget(await restoreTarget(reference), reportProgress);
  },
};

export type FitService = typeof service;

serveCalls(service);
