import { lazy, Suspense, useEffect, useRef, type ComponentType, type JSX } from "react";
import { IconButton } from "../ui/controls.js";
import { useMeasurementsElsewhere } from "../ui/measurement.js";
import { Notice } from "../ui/Notice.js";
import { FIRST_VIEW, hrefTo, lastAddressIn, useAddress, type Address } from "./address.js";
import { ErrorBoundary } from "./ErrorBoundary.js";
import { switchTheme } from "./theme.js";

interface View {
  name: string;
  title: string;
  Content: ComponentType;
  /** Until it has a seed of its own, it takes that of the view that the reader comes from. */
  takesSeed?: boolean;
  /** From within the view, its tab leads to its first page. */
  hasContents?: boolean;
}

/** The views are in the order of the navigation. Each is fetched when it is first opened. */
const VIEWS: readonly [View, ...View[]] = [
  { name: FIRST_VIEW, title: "Flows", takesSeed: true, Content: lazy(() => import("../flows/Flows.js")) },
  { name: "break", title: "Break it", takesSeed: true, Content: lazy(() => import("../break/BreakIt.js")) },
  { name: "compare", title: "Compare", Content: lazy(() => import("../compare/Compare.js")) },
  { name: "papers", title: "Papers", Content: lazy(() => import("../papers/Papers.js")) },
  { name: "fit", title: "Fit", Content: lazy(() => import("../fit/Fit.js")) },
  {
    name: "learn",
    title: "Learn",
    takesSeed: true,
    hasContents: true,
    Content: lazy(() => import("../lessons/Course.js")),
  },
];

/** A tab leads back to where the reader left its view. */
function hrefOf({ name, takesSeed, hasContents }: View, here: Address): string {
  const { path = [name], params = {} }: Partial<Address> = lastAddressIn(name) ?? {};
  const seed = params.seed ?? (takesSeed ? here.params.seed : undefined);
  return hrefTo(hasContents && here.path[0] === name ? [name] : path, { ...params, seed });
}

function Masthead({ shown }: { shown: View }): JSX.Element {
  const here = useAddress();
  return (
    <header className="row masthead">
      <a className="brand" href={hrefOf(VIEWS[0], here)}>
        <img src="./icon.svg" alt="" width="26" height="26" />
        attestlab
      </a>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a key={view.name} href={hrefOf(view, here)} aria-current={view === shown ? "page" : undefined}>
            {view.title}
          </a>
        ))}
      </nav>
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}

function MeasuringElsewhere({ shown }: { shown: View }): JSX.Element[] {
  return useMeasurementsElsewhere(shown.name).map(({ title, path }) => (
    <Notice key={title}>
      <a href={hrefTo(path, lastAddressIn(...path)?.params)}>{title}</a> is still running. Other timings wait for it,
      and other work in this page can slow it.
    </Notice>
  ));
}

export function App(): JSX.Element {
  const [name = FIRST_VIEW] = useAddress().path;
  const known = VIEWS.find((view) => view.name === name);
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
        <MeasuringElsewhere shown={view} />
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
