#!/usr/bin/env node
import { requireSupportedNode } from "./node-version.mjs";

requireSupportedNode();

// Imported late, so that an old Node gets the message above and not a syntax error.
void import("./cli/main.js").then(({ runAsProcess }) => runAsProcess(process.argv.slice(2)));
