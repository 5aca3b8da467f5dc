// EPID on Intel's own bytes. Its counterpart is wasm/src/schemes/epid/library.c.
import { viewBytes, type Bytes } from "../../common/bytes.js";
import { AttestlabError, refuseArgument, refuseValue } from "../../common/errors.js";
import { checkOptionNames } from "../../common/spelling.js";
import type { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { startForOneCall, startLibrary, viewMessage, viewSigned, type SignerLoadOptions } from "../shared/library.js";
import type { Epid, Group, HashName, Joining, Signed } from "./library-types.js";
import { binding, type Curve } from "./sets.js";

const HASHES: HashName[] = ["sha256", "sha384", "sha512", "sha512-256"];
const GROUP = ["groupKey", "authority", "hash"];
const LIST_STEPS = { revokedGroups: "takeGroups", revokedKeys: "takeKeys", revokedSignatures: "takeList" } as const;

/** A longer key or signature is cut to this so that it fits the call. It is still refused. */
const MOST_ENCODED_BYTES = 256 * 1024;
/** This holds 100,000 keys. */
const MOST_LIST_BYTES = 3.5 * 1024 * 1024;

/** Starts the core's role "library" with these parameters. */
type Start = (params: string) => Pick<LocalRole, "step" | "stop">;
type Call = [step: string, ...inputs: Uint8Array[]];

const encoded = (bytes: Bytes, name: string): Uint8Array => viewBytes(bytes, name).subarray(0, MOST_ENCODED_BYTES);

function viewList(list: Bytes, name: string): Uint8Array {
  const bytes = viewBytes(list, name);
  if (bytes.length <= MOST_LIST_BYTES) return bytes;
  throw new AttestlabError("LIMIT", `${name} has ${bytes.length} bytes, and the limit is 3.5 MiB.`);
}

/** Trusts the group, and then takes the steps up to the first refusal. */
function inGroup(start: Start, { groupKey, authority, hash }: Group, calls: Call[], last?: Call): Outcome {
  if (hash !== undefined && !HASHES.includes(hash)) refuseValue("hash", `one of ${HASHES.join(", ")}`, hash);
  const trusted = [
    encoded(groupKey, "groupKey"),
    ...(authority === undefined ? [] : [encoded(authority, "authority")]),
  ];
  const role = start(hash ? `hash=${HASHES.indexOf(hash)}` : "");
  try {
    let outcome = role.step("trust", ...trusted);
    for (const call of calls) if (outcome.accepted) outcome = role.step(...call);
    if (!outcome.accepted || !last) return outcome;
    const [step, ...inputs] = last;
    const screened = role.step(step, outcome, ...inputs);
    return screened.accepted ? outcome : screened;
  } finally {
    role.stop();
  }
}

function verify(start: Start, inputs: Signed): ReturnType<Epid["verify"]> {
  const names = [...GROUP, "signature", "message", "basename", ...Object.keys(LIST_STEPS), "revokedPseudonyms"];
  checkOptionNames(inputs, names);
  const { signature, message, basename, revokedPseudonyms } = inputs;
  const calls = Object.entries(LIST_STEPS).flatMap(([name, step]): Call[] => {
    const list = inputs[name as keyof typeof LIST_STEPS];
    return list === undefined ? [] : [[step, viewList(list, name)]];
  });
  const named = basename === undefined || basename === null ? [] : [viewMessage(basename, "basename")];
  calls.push(["verify", encoded(signature, "signature"), viewSigned(message, "message"), ...named]);
  const screening: Call | undefined =
    revokedPseudonyms === undefined ? undefined : ["screenPseudonym", viewList(revokedPseudonyms, "revokedPseudonyms")];
  const outcome = inGroup(start, inputs, calls, screening);
  return outcome.accepted ? { accepted: true, pseudonym: outcome.bytes } : outcome;
}

const joining = ({ request, nonce }: Joining): Call => ["join", encoded(request, "request"), encoded(nonce, "nonce")];

export function functionsOn(start: Start): Omit<Epid, "target"> {
  return {
    verify: (inputs) => verify(start, inputs),
    checkJoinRequest(inputs) {
      checkOptionNames(inputs, [...GROUP, "request", "nonce"]);
      const outcome = inGroup(start, inputs, [joining(inputs)]);
      return outcome.accepted ? { accepted: true, F: outcome.bytes } : outcome;
    },
    issue(inputs) {
      checkOptionNames(inputs, [...GROUP, "request", "nonce", "issuerKey"]);
      const outcome = inGroup(start, inputs, [[...joining(inputs), encoded(inputs.issuerKey, "issuerKey")]]);
      if (outcome.accepted) return { accepted: true, credential: outcome.bytes };
      return outcome.failedCheck === "key-pair" ? refuseArgument("issuerKey is not this group's.") : outcome;
    },
    checkMemberKey(inputs) {
      checkOptionNames(inputs, [...GROUP, "memberKey"]);
      const outcome = inGroup(start, inputs, [["checkMemberKey", encoded(inputs.memberKey, "memberKey")]]);
      return outcome.accepted ? { accepted: true, split: outcome.bytes[0] === 1 } : outcome;
    },
  };
}

/** Gives plain functions that keep no state. */
export async function load(set?: Curve, options: SignerLoadOptions = {}): Promise<Epid> {
  const { core, target } = await startLibrary(binding, set, options);
  return { target, ...functionsOn((params) => startForOneCall(core, "library", params)) };
}
