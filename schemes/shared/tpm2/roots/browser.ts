import { refuseArgument } from "../../../../common/errors.js";
import type { Certificates, Roots } from "../endorsement.js";

export const readRoots: (given: Certificates) => Roots = () =>
  refuseArgument("An issuer with roots needs Node, since a page cannot check certificates.");
