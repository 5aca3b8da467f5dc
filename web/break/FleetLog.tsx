import { useEffect, useRef, type JSX, type ReactNode } from "react";
import { BASENAMES, PLATFORMS } from "../../classroom/fleet-actions.js";
import type { Happening } from "../../classroom/fleet.js";
import type { Scheme } from "../../schemes/shared/definition.js";
import { colourClass, roleName } from "../ui/labels.js";

function describe({ action, rejection, pseudonym, linked }: Happening): [title: string, result: ReactNode] {
  switch (action.kind) {
    case "join":
      return [
        `Platform ${PLATFORMS[action.platform]} joins`,
        "The issuer certifies it. The verifier hears nothing of that.",
      ];
    case "revoke":
      return [
        `Platform ${PLATFORMS[action.platform]} is broken open`,
        "Its key is published, and the verifier lists it.",
      ];
    case "ban":
      return [
        `The signer of ${action.signature + 1} is revoked`,
        "The issuer lists that signature, and learns no name. Every later signature must prove that it is by someone else.",
      ];
    case "link": {
      const title = `Are ${action.first + 1} and ${action.second + 1} from one signer?`;
      if (rejection) return [title, "The verifier cannot tell: both must be valid under one basename."];
      return [title, <b key="answer">{linked ? "Yes: linked." : "No: two signers."}</b>];
    }
    case "sign": {
      const basename = BASENAMES[action.basename];
      const seen = (
        <>
          Accepted, from some member{pseudonym ? ", as the pseudonym " : "."}
          {pseudonym && <code>…{pseudonym}</code>}
        </>
      );
      return [basename ? `A signature for ${basename}` : "A signature with no basename", seen];
    }
  }
}

interface FleetLogProps {
  scheme: Scheme;
  history: readonly Happening[];
  picked: readonly number[];
  /** The page scrolls to a new entry only once the reader has acted. */
  isFollowed: boolean;
  onPick: (number: number) => void;
}

export function FleetLog({ scheme, history, picked, isFollowed, onPick }: FleetLogProps): JSX.Element {
  const log = useRef<HTMLOListElement>(null);
  useEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
    if (isFollowed) log.current?.scrollIntoView({ block: "nearest" });
  }, [history.length, isFollowed]);
  return (
    <ol ref={log} tabIndex={0} className="bare log" aria-label="What happened" aria-live="polite">
      {history.map((happening, number) => {
        const { action, rejection } = happening;
        const [title, result] = describe(happening);
        // A platform that refuses to sign leaves no signature to link or to revoke.
        const isSignature = !rejection || rejection.role === "verifier";
        return (
          <li key={number}>
            <span className="note">{number + 1}</span>
            <div>
              <b>{title}</b>
              {rejection && action.kind !== "link" ? (
                <p className="refused">
                  The {roleName(rejection.role)} refuses, by <code>{rejection.failedCheck}</code>.{" "}
                  {scheme.notes.checks[rejection.failedCheck]}
                </p>
              ) : (
                <p>{result}</p>
              )}
            </div>
            {action.kind === "sign" && (
              <label className="check">
                <span className={`badge ${colourClass(action.platform)}`}>really {PLATFORMS[action.platform]}</span>
                <input
                  type="checkbox"
                  aria-label={`Pick signature ${number + 1}`}
                  checked={picked.includes(number)}
                  disabled={!isSignature}
                  onChange={() => onPick(number)}
                />
              </label>
            )}
          </li>
        );
      })}
    </ol>
  );
}
