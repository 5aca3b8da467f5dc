// The worker in which a chip is emulated, so that a page stays alive and the work can be cancelled.
import { restoreTarget, type TargetReference } from "../../schemes/catalog/reference.js";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import { emulateTarget } from "../../workers/chips/emulate.js";
import type { ChipFigures, ChipName } from "../../workers/chips/specification.js";
import { reportProgress, serveCalls } from "../../workers/remote.js";

const service = {
  emulate: async (reference: TargetReference, device: ChipName, inputs: InputOptions): Promise<ChipFigures> =>
    emulateTarget(await restoreTarget(reference), device, inputs, reportProgress),
};

export type FitService = typeof service;

serveCalls(service);
