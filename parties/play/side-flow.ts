// Runs a phase's one flow for one side. A step of the other side costs nothing here: it sends what it is handed,
// and its parcel is fetched only when a role of this side takes it. So what the other side's roles say to each other
// never crosses the wire, and this side cannot count it.
import { AttestlabError } from "../../common/errors.js";
import type { FlowContext, Parcel } from "../../schemes/shared/definition.js";
import { actorsOf } from "../../workers/conductor.js";
import type { WireMessage } from "../wire/frames.js";

/** Each branch costs a replay of the flow, so a peer must not ask for them without end. */
const MOST_BRANCHES = 1024;
/** A TPM and its host go round twice for each of 1,000 revoked signatures. Neither serves strangers. */
const MOST_BRANCHES_IN_PLATFORM = 4096;

export interface Content {
  name: string;
  bytes: Uint8Array;
}

export interface SplitRoles {
  own: readonly string[];
  /** Roles in neither list are absent. A step that needs an absent role's parcel is left out. */
  other: readonly string[];
}

export interface FlowHandler {
  /** Runs a step of this side, and throws to end the run. */
  call(role: string, step: string, inputs: Uint8Array[], isFromWire: boolean): Promise<Content>;
  /** Hears of each parcel of this side that another role is handed, wherever that role is. */
  onHanded?(message: WireMessage, step: string): void;
  send(message: WireMessage): Promise<void>;
  receive(from: string, to: string): Promise<WireMessage>;
  /** Gives the name of the next message, if it is from this role. */
  nextName(from: string): Promise<string | undefined>;
}

export class OwnParcel implements Parcel {
  readonly from: string;
  readonly name: string;
  readonly bytes: Uint8Array;

  constructor(from: string, { name, bytes }: Content) {
    this.from = from;
    this.name = name;
    this.bytes = bytes;
  }
}

/** Unwinds a flow that branches on a parcel which has not arrived. */
class NameNeeded extends Error {
  readonly parcel: DistantParcel;

  constructor(parcel: DistantParcel) {
    super();
    this.parcel = parcel;
  }
}

/** A distant parcel's name is that of its sender's next message to this side, or empty if there is none. */
export class DistantParcel implements Parcel {
  readonly from: string;
  knownName: string | undefined;

  constructor(from: string) {
    this.from = from;
  }

  get name(): string {
    if (this.knownName === undefined) throw new NameNeeded(this);
    return this.knownName;
  }
}

export const ABSENT: Parcel = { name: "" };

async function playStep(
  handler: FlowHandler,
  cast: SplitRoles,
  [role, step, inputs]: [string, string, (Parcel | Uint8Array)[]],
): Promise<Parcel> {
  const handed = inputs.filter((input): input is OwnParcel => input instanceof OwnParcel && input.from !== role);
  const messages = handed.map(({ from, name, bytes }) => ({ from, to: role, name, bytes }));
  for (const message of messages) handler.onHanded?.(message, step);
  if (inputs.includes(ABSENT)) return ABSENT;
  if (cast.other.includes(role)) {
    for (const message of messages) await handler.send(message);
    return new DistantParcel(role);
  }
  if (!cast.own.includes(role)) return ABSENT;

  const received: Uint8Array[] = [];
  for (const input of inputs) {
    if (input instanceof DistantParcel) {
      const { name, bytes } = await handler.receive(input.from, role);
      input.knownName ??= name;
      received.push(bytes);
    } else {
      received.push(input instanceof OwnParcel ? input.bytes : (input as Uint8Array));
    }
  }
  const isFromWire = inputs.some((input) => input instanceof DistantParcel);
  return new OwnParcel(role, await handler.call(role, step, received, isFromWire));
}

/**
 * A flow reads a name at once, so it cannot wait for one. Then it is unwound, and run again once the name is known,
 * with each step so far answered from a log. No step is repeated.
 */
export async function playFlow<Result>(
  flow: (actors: never, context: FlowContext) => Promise<Result>,
  context: FlowContext,
  { roles, cast, handler }: { roles: readonly string[]; cast: SplitRoles; handler: FlowHandler },
): Promise<Result> {
  const log: Promise<Parcel>[] = [];
  const isInPlatform = [cast.own, cast.other].every((some) => some.includes("tpm") || some.includes("host"));
  const most = isInPlatform ? MOST_BRANCHES_IN_PLATFORM : MOST_BRANCHES;
  for (let branches = 0; branches <= most; branches++) {
    let at = 0;
    const actors = actorsOf(roles, (...call) => (log[at++] ??= playStep(handler, cast, call)));
    try {
      return await flow(actors, context);
    } catch (error) {
      if (!(error instanceof NameNeeded)) throw error;
      error.parcel.knownName = (await handler.nextName(error.parcel.from)) ?? "";
    }
  }
  throw new AttestlabError("LIMIT", `The other side made a phase go round more than ${most} times.`);
}
