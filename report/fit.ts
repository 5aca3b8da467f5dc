// Chooses the sheet for the answer of `fit`.
import type { Sheet, SheetFormat } from "../common/sheet/sheet.js";
import type { FitReport, VehicleReport } from "../sizing/fit/fit.js";
import { fitSheet, vehiclesSheet } from "./tables/fit.js";

/** HTML is one page with a plot, whose library the other formats need not wait for. */
export async function fitSheetFor(report: FitReport | VehicleReport, format: SheetFormat): Promise<Sheet> {
  if (format === "html") return (await import("./decision.js")).decisionSheet(report);
  return "budgetMs" in report ? fitSheet(report) : vehiclesSheet(report);
}
