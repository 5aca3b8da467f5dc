import { buildLibrary, buildSite } from "../../scripts/lib/build.mjs";
import { buildTestPrograms } from "../../scripts/test/programs.mjs";

export default async function setup(project) {
  await buildLibrary();
  if (!process.env.ATTESTLAB_MODULES) await buildSite();
  project.provide("programs", await buildTestPrograms());
}
