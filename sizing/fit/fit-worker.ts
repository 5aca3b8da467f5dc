// The worker in which a card is emulated, so that a page stays alive and the work can be cancelled.
import { restoreTarget, type TargetReference } from "../../schemes/catalog/reference.js";
import { emulateTarget } from "../../workers/avr/emulate.js";
import type { AvrFigures } from "../../workers/avr/specification.js";
import { reportProgress, serveCalls } from "../../workers/remote.js";

const service = {
  emulate: async (reference: TargetReference): Promise<AvrFigures> =>
    emulateTarget(await restoreTarget(reference), reportProgress),
};

export type FitService = typeof service;

serveCalls(service);
