import { useState, type JSX } from "react";
import { COMPARISONS } from "../../classroom/comparisons.js";
import { allSchemes } from "../../schemes/catalog/registry.js";
import { ALL_SETTINGS } from "../../schemes/catalog/settings.js";
import { defaultTargetOf, type Target } from "../../schemes/catalog/targets.js";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE } from "../../schemes/shared/local-inputs.js";
import { useViewState, type ViewState } from "../shell/address.js";
import { Button, OptionalField, TextField } from "../ui/controls.js";
import { Notice, Notices } from "../ui/Notice.js";
import { SeedField, seedOf } from "../ui/SeedField.js";
import { TargetPicker } from "../ui/TargetPicker.js";
import {
  applySettings,
  joinNames,
  readTargets,
  splitNames,
  takesSetting,
  type AppliedSettings,
} from "../ui/targets.js";
import { UnreadKeys } from "../ui/Unread.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import { Comparisons } from "./Comparisons.js";
import { FlowViewer, MOST_TARGETS } from "./FlowViewer.js";

const INPUTS = [
  { name: "message", usual: DEFAULT_MESSAGE, description: "what is signed" },
  {
    name: "basename",
    usual: DEFAULT_BASENAME,
    description: "signatures under one basename can be linked; empty means none",
  },
] as const;

const OPTION_KEYS = [...INPUTS, ...ALL_SETTINGS].map(({ name }) => name);
const KEYS = ["targets", "seed", "on", "step", "tab", "link", "recorded", ...OPTION_KEYS];

const labelOf = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

/** Offers the inputs and settings that at least one of the targets takes. */
function Options({ targets, refused, state }: AppliedSettings & { state: ViewState }): JSX.Element {
  const takes = (input: "message" | "basename"): boolean => targets.some(({ scheme }) => scheme.inputs.includes(input));
  const inputs = INPUTS.filter(({ name }) => takes(name));
  const settings = ALL_SETTINGS.filter(({ name }) => takesSetting(targets, name) || name in refused);
  return (
    <div className="panel options tiny-notes">
      {inputs.map(({ name, usual, description }) => (
        <div key={name}>
          <TextField
            label={labelOf(name)}
            value={state.get(name) ?? usual}
            onChange={(text) => state.set({ [name]: text })}
          />
          <p className="note">{description}</p>
        </div>
      ))}
      {settings.map(({ name, description }) => (
        <div key={name}>
          <OptionalField label={labelOf(name)} state={state} name={name} problem={refused[name]} />
          <p className="note">{description}</p>
        </div>
      ))}
      {settings.length === 0 && !takes("message") && <p className="note">These targets take no options.</p>}
    </div>
  );
}

const leaving = { on: undefined, step: undefined };

function Recording({ target, state }: { target: Target; state: ViewState }): JSX.Element {
  const back = { label: "Back to live runs", onClick: () => state.set({ recorded: undefined, ...leaving }) };
  return (
    <>
      <Notice action={back}>
        Recorded with swtpm, an emulator of a TPM 2.0: a join by certificate, and a quote of registers 0 and 7. The TPM,
        the host and the issuer are played back. The verifier runs here, and checks the quote now.
      </Notice>
      <FlowViewer targets={[target]} inputs={{ seed: "", isRecorded: true }} state={state} isFigure={false} />
    </>
  );
}

export default function Flows(): JSX.Element {
  const state = useViewState();
  const [showsOptions, setShowsOptions] = useState(() => OPTION_KEYS.some((key) => state.get(key) !== undefined));
  const names = splitNames(state.get("targets") ?? COMPARISONS[0].targets.join());
  const settings = Object.fromEntries(ALL_SETTINGS.map(({ name }) => [name, state.get(name)]));
  const { targets: plain, problems } = readTargets(names, MOST_TARGETS);
  const { targets, refused } = applySettings(plain, settings);
  const isOpen = showsOptions || Object.keys(refused).length > 0;
  const basename = state.get("basename");
  const inputs = { seed: seedOf(state), message: state.get("message"), basename: basename === "" ? null : basename };
  const recordedScheme = allSchemes().find(({ provesBootState }) => provesBootState);
  const heading = (
    <>
      <ViewHeading title="Flows">
        Anonymous attestation and zero-knowledge identification, run in your browser. Each role is a worker, and every
        arrow carries real bytes.
      </ViewHeading>
      <UnreadKeys known={KEYS} />
    </>
  );
  if (recordedScheme && state.get("recorded") !== undefined) {
    return (
      <>
        {heading}
        <Recording target={defaultTargetOf(recordedScheme)} state={state} />
      </>
    );
  }

  return (
    <>
      {heading}
      <Comparisons shown={joinNames(targets)} />
      <div className="toolbar">
        <TargetPicker
          chosen={targets}
          most={MOST_TARGETS}
          onChoose={(list) => state.set({ targets: list, ...leaving })}
        />
        <div className="row push">
          <SeedField state={state} />
          <Button aria-expanded={isOpen} onClick={() => setShowsOptions(!showsOptions)}>
            Options
          </Button>
        </div>
      </div>
      <Notices texts={problems} />
      {isOpen && <Options targets={targets} refused={refused} state={state} />}
      {targets.some(({ scheme }) => scheme === recordedScheme) && (
        <Notice action={{ label: "Show the recording", onClick: () => state.set({ recorded: "1", ...leaving }) }}>
          This TPM is software, and has no certificate. A recording shows how a real one joins and proves its boot
          state.
        </Notice>
      )}
      {targets.length > 0 ? (
        <FlowViewer targets={targets} inputs={inputs} state={state} isFigure={false} />
      ) : (
        <p className="empty">Add up to four targets to see them side by side.</p>
      )}
    </>
  );
}
