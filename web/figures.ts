// The views as live figures for lessons. None has a heading, and none starts a worker before it is mounted.
export { FlowFigure } from "./flows/FlowFigure.js";
export * from "./break/figures.js";
export { FitFigure } from "./fit/FitFigure.js";
export { CompareFigure } from "./compare/CompareFigure.js";
