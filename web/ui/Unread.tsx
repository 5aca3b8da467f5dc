// Whatever the address says and the page cannot use gets a notice.
import type { JSX } from "react";
import { useAddress, type ViewState } from "../shell/address.js";
import { listed } from "./labels.js";
import { Notice, Notices } from "./Notice.js";

const LONGEST_QUOTED = 40;
const MOST_NAMED = 5;

const quoted = (text: string): string => `“${text.slice(0, LONGEST_QUOTED)}”`;

interface UnreadProps {
  state: ViewState;
  /** Each key comes with the value that is in force, if any is. */
  used: Record<string, string | number | undefined>;
}

export function UnreadValues({ state, used }: UnreadProps): JSX.Element {
  const texts = Object.entries(used).flatMap(([key, value]) => {
    const given = state.get(key);
    if (given === undefined || given === value || Number(given) === value) return [];
    const outcome = value === undefined ? "it is ignored" : `this shows ${quoted(String(value))}`;
    return `The address has ${key} ${quoted(given)}, which cannot be used here, so ${outcome}.`;
  });
  return <Notices texts={texts} />;
}

export function UnreadKeys({ known }: { known: readonly string[] }): JSX.Element | null {
  const unknown = Object.keys(useAddress().params).filter((key) => !known.includes(key));
  if (unknown.length === 0) return null;
  return (
    <Notice>
      This view ignores {listed(unknown.slice(0, MOST_NAMED).map(quoted))} in the address.{" "}
      {known.length > 0 && `It reads ${listed(known)}.`}
    </Notice>
  );
}
