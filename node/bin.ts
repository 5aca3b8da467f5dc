#!/usr/bin/env node
import { once } from "node:events";
import { requireSupportedNode } from "./node-version.mjs";

requireSupportedNode();

// Imported late, so that an old Node gets the message above and not a syntax error.
void Promise.all([import("./cli/main.js"), import("./cli/ending.js")]).then(([{ main }, { runToTheEnd }]) =>
  runToTheEnd(async () => {
    const args = process.argv.slice(2);
    // serve returns as soon as it listens, and its work lasts until Ctrl-C.
    const served = args[0] === "serve" ? once(process, "SIGINT") : undefined;
    await main(args);
    if (process.exitCode === undefined) await served;
  }),
);
