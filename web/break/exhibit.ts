import type { Target } from "../../schemes/catalog/targets.js";
import type { Place } from "../shell/address.js";

/** What each part of Break it is given, in the view and in a lesson alike. */
export interface ExhibitProps {
  target: Target;
  seed: string;
  place: Place;
}
