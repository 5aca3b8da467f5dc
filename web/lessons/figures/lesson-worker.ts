// Runs the lessons' own figures off the page's thread. Each role has an instance of its own in it.
import { judgeBoot } from "../../../classroom/boot-log.js";
import { playRound } from "../../../classroom/by-hand.js";
import { disclose } from "../../../classroom/disclosure.js";
import { knock } from "../../../classroom/door.js";
import { forgeAttestation } from "../../../classroom/identity-forgery.js";
import { Eavesdropper, type Overheard } from "../../../classroom/leak.js";
import { serveCalls } from "../../../workers/remote.js";
import { askCard, countPower, keyOf } from "./count-powers.js";
import { watchRuns } from "./watch-runs.js";

let eavesdropper: Promise<Eavesdropper> | undefined;

const service = {
  knock,
  playRound,
  forgeAttestation,
  watchRuns,
  disclose,
  judgeBoot,
  countPower,
  askCard,
  keyOf,

  /** A worker listens to one card, and adds each call's attempts to the earlier ones. */
  async listen(seed: string, rejection: boolean, attempts: number): Promise<Overheard> {
    eavesdropper ??= Eavesdropper.start(seed, rejection);
    return (await eavesdropper).listen(attempts);
  },
};

export type LessonService = typeof service;

serveCalls(service);
