import { useState, type JSX } from "react";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE } from "../schemes/local-inputs.js";
import { withSettings } from "../schemes/settings.js";
import { resolveTarget, selectTargets } from "../schemes/targets.js";
import { useExperiment, type Request } from "./experiment.js";
import { Comparison } from "./views/Comparison.js";
import { Controls } from "./views/Controls.js";
import { Inspector, type Selection } from "./views/Inspector.js";
import { TargetCard } from "./views/TargetCard.js";

/** The page opens with one target of each family, to show how unlike they are. */
function firstRequest(): Request {
  const firstOfItsFamily = selectTargets().filter(
    ({ scheme }, at, all) => all.findIndex((other) => other.scheme.family === scheme.family) === at,
  );
  const targets = firstOfItsFamily.slice(0, 2).map(({ name }) => name);
  return { targets, settings: {}, seed: "", message: DEFAULT_MESSAGE, basename: DEFAULT_BASENAME };
}

export function App(): JSX.Element {
  const [request, setRequest] = useState(firstRequest);
  const [selection, setSelection] = useState<Selection>();
  const findings = useExperiment(request);
  const targets = request.targets.map((name) => withSettings(resolveTarget(name), request.settings));

  return (
    <>
      <header className="masthead">
        <h1>
          <img src="./icon.svg" alt="" width="32" height="32" />
          attestlab
        </h1>
        <p>
          Anonymous attestation and zero-knowledge identification, running in your browser. Each role is a separate
          worker, and every arrow carries real bytes.
        </p>
      </header>
      <main>
        <Controls request={request} progress={findings.progress} onRequest={setRequest} />
        {targets.length === 0 ? (
          <p className="empty">Choose two or more targets above to see them side by side.</p>
        ) : (
          <>
            <Comparison targets={targets} findings={findings} />
            <p className="note hint">
              Select an arrow to see its fields and bytes, or a box to see what the role does.
            </p>
          </>
        )}
        <div className="cards">
          {targets.map((target) => (
            <TargetCard
              key={target.name}
              target={target}
              run={findings.runs[target.name]}
              rows={findings.timings?.value?.results.filter((row) => row.target === target.name) ?? []}
              onSelect={setSelection}
            />
          ))}
        </div>
      </main>
      <footer>Software for study and measurement. It is not constant time, and has not been audited.</footer>
      {selection && <Inspector selection={selection} onClose={() => setSelection(undefined)} />}
    </>
  );
}
