#!/usr/bin/env node
import { requireSupportedNode } from "./node-version.mjs";

requireSupportedNode();

// Imported late, so that an old Node gets the message above and not a syntax error.
void Promise.all([import("./cli/main.js"), import("./cli/ending.js")]).then(([{ main }, { runToTheEnd }]) =>
  runToTheEnd(() => main(process.argv.slice(2))),
);
