import { lazy, Suspense, useEffect, useRef, type ComponentType, type JSX } from "react";
import { IconButton } from "../ui/controls.js";
import { Notice } from "../ui/Notice.js";
import { hrefOfView, hrefTo, useAddress } from "./address.js";
import { ErrorBoundary } from "./ErrorBoundary.js";
import { switchTheme } from "./theme.js";

interface View {
  name: string;
  title: string;
  Content: ComponentType;
}

/** The views are in the order of the navigation. Each is fetched when it is first opened. */
const VIEWS: readonly [View, ...View[]] = [
  { name: "flows", title: "Flows", Content: lazy(() => import("../flows/Flows.js")) },
  { name: "break", title: "Break it", Content: lazy(() => import("../break/BreakIt.js")) },
  { name: "compare", title: "Compare", Content: lazy(() => import("../compare/Compare.js")) },
  { name: "papers", title: "Papers", Content: lazy(() => import("../papers/Papers.js")) },
  { name: "fit", title: "Fit", Content: lazy(() => import("../fit/Fit.js")) },
  { name: "learn", title: "Learn", Content: lazy(() => import("../lessons/Course.js")) },
];

function Masthead({ shown }: { shown: View }): JSX.Element {
  return (
    <header className="row masthead">
      <a className="brand" href={hrefTo([VIEWS[0].name])}>
        <img src="./icon.svg" alt="" width="26" height="26" />
        attestlab
      </a>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a key={view.name} href={hrefOfView(view.name)} aria-current={view === shown ? "page" : undefined}>
            {view.title}
          </a>
        ))}
      </nav>
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}

export function App(): JSX.Element {
  const [name = VIEWS[0].name] = useAddress().path;
  const known = VIEWS.find((view) => view.name === name.toLowerCase());
  const view = known ?? VIEWS[0];
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    document.title = `${view.title} · attestlab`;
    scrollTo(0, 0);
  }, [view]);

  return (
    <>
      <button type="button" className="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Masthead shown={view} />
      <main ref={main} tabIndex={-1}>
        {!known && (
          <Notice>
            The address names no view “{name.slice(0, 40)}”, so this is {view.title}.
          </Notice>
        )}
        <ErrorBoundary key={view.name}>
          <Suspense fallback={<p className="empty">Loading…</p>}>
            <view.Content />
          </Suspense>
        </ErrorBoundary>
      </main>
      <footer className="colophon">
        Software for study and measurement. None of it has been audited. Nothing leaves this browser.
      </footer>
    </>
  );
}
