import { buildLibrary, buildSite, buildWorkers } from "../../scripts/lib/build.mjs";
import { buildTestPrograms } from "../../scripts/test/programs.mjs";

export default async function setup(project) {
  await buildLibrary();
  await buildWorkers();
  await buildSite();
  project.provide("programs", await buildTestPrograms());
}
