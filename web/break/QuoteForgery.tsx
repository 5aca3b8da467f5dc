import type { JSX } from "react";
import { fromHex } from "../../common/bytes.js";
import recording from "../data/swtpm.json" with { type: "json" };
import { hrefTo } from "../shell/address.js";
import { Button } from "../ui/controls.js";
import { Hex } from "../ui/Hex.js";
import { TaskStatus, useLongWork } from "../ui/task.js";
import { withAttacker, type AttackProps } from "./attacker.js";
import { ForgeryResult } from "./CredentialForgery.js";

const { forgery, label } = recording;

const PROFILES = [
  { profile: "surrey", title: "Surrey’s profile", about: "q is a hash, so it may start with anything." },
  { profile: "guarded", title: "The guarded profile", about: "q must start with FF544347." },
] as const;

/** Judges a recorded forgery, since a page has no TPM to trick. */
export default function QuoteForgery({ target: { scheme } }: AttackProps): JSX.Element {
  const judging = useLongWork((signal) =>
    withAttacker(signal, (attacker) => attacker.call("judgeForgedQuote", forgery)),
  );
  return (
    <div className="panel stack">
      <div className="row">
        <p className="premise">
          This device has a genuine TPM, and has booted something else. A TPM signs a quote as the hash of q and its
          report, and the host chooses q. So the host wrote a report itself, and had the same bytes signed as plain
          data.
        </p>
        <Button className="primary push" onClick={judging.start}>
          Show it to both verifiers
        </Button>
      </div>
      <TaskStatus task={judging} label="Verifying" />
      <ul className="bare forgeries">
        <li>
          <p>
            <b>Register 7</b> <span className="note">It records what was booted.</span>
          </p>
          {Object.entries({ "The TPM holds": forgery.held[7], "The quote claims": forgery.claimed[7] }).map(
            ([title, value]) => (
              <div key={title}>
                <p className="note">
                  <b>{title}</b>
                </p>
                <Hex bytes={fromHex(value)} />
              </div>
            ),
          )}
        </li>
        <li>
          <p>
            <b>The forged quote</b>{" "}
            <span className="note">Each verifier expects the claimed value, and runs here.</span>
          </p>
          {PROFILES.map(({ profile, title, about }) => (
            <div key={profile} role="group" aria-label={title}>
              <p className="note">
                <b>{title}:</b> {about}
              </p>
              <ForgeryResult scheme={scheme} outcome={judging.value?.[profile]} />
            </div>
          ))}
        </li>
      </ul>
      <p>
        Why not start q with FF544347? A TPM’s own reports start so, and it will not sign other data that does. The host
        tried: <q>{forgery.refusal}</q> This guard is attestlab’s own, and nobody outside has reviewed it.
      </p>
      <p className="note">
        The forgery was recorded on {recording.target} with {label}.{" "}
        <a href={hrefTo(["flows"], { targets: recording.target, recorded: "1" })}>See its honest join and quote.</a>
      </p>
    </div>
  );
}
