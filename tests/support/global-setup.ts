import { buildPackage } from "../../scripts/lib/build.mjs";
import { buildTestPrograms } from "../../scripts/test/programs.mjs";

export default async function setup(project) {
  await buildPackage();
  project.provide("programs", await buildTestPrograms());
}
