import { lazy, type ComponentType } from "react";

export interface View {
  name: string;
  title: string;
  Content: ComponentType;
}

/** In the order of the navigation. Each is fetched when it is first opened. */
export const VIEWS: readonly [View, ...View[]] = [
  { name: "flows", title: "Flows", Content: lazy(() => import("../flows/Flows.js")) },
  { name: "break", title: "Break it", Content: lazy(() => import("../break/BreakIt.js")) },
  { name: "compare", title: "Compare", Content: lazy(() => import("../compare/Compare.js")) },
  { name: "papers", title: "Papers", Content: lazy(() => import("../papers/Papers.js")) },
  { name: "fit", title: "Fit", Content: lazy(() => import("../fit/Fit.js")) },
  { name: "learn", title: "Learn", Content: lazy(() => import("../lessons/Course.js")) },
];
