import type { JSX } from "react";
import { COMPARISONS } from "../../classroom/comparisons.js";
import { hrefTo, useAddress } from "../shell/address.js";

/** `shown` lists the targets on show, as the address does. */
export function Comparisons({ shown }: { shown: string }): JSX.Element {
  const { params } = useAddress();
  const chosen = COMPARISONS.find(({ targets }) => targets.join() === shown);
  return (
    <div className="stack comparisons">
      <nav className="tabs" aria-label="Comparisons">
        {COMPARISONS.map((one) => (
          <a
            key={one.title}
            href={hrefTo(["flows"], one === chosen ? params : { targets: one.targets.join(), seed: params.seed })}
            aria-current={one === chosen ? "page" : undefined}
          >
            {one.title}
          </a>
        ))}
      </nav>
      {chosen && (
        <p>
          {chosen.question} <a href={hrefTo(["compare"], { targets: shown })}>Time them</a>
          {chosen.sizing && (
            <>
              , or <a href={hrefTo(["fit"], { ...chosen.sizing, targets: shown })}>see what fits</a>
            </>
          )}
          .
        </p>
      )}
    </div>
  );
}
