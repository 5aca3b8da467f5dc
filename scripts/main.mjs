// The entry of every npm script. It stays in old syntax, so that an old Node gets a message.
import { requireSupportedNode } from "../node/node-version.mjs";

requireSupportedNode();

const [task = "", ...args] = process.argv.slice(2);
import("./tasks.mjs")
  .then(({ runTask }) => runTask(task, args))
  .catch((/** @type {Error} */ error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  });
