// What happens when standard output cannot be written. The command always finishes, so its files are not lost.
import { fstatSync, writeFileSync } from "node:fs";
import { cannot } from "../files.js";
import { EXIT } from "./terminal.js";

/** Node writes to a file once, and takes no notice if a full disk took only a part. */
function writeWholeChunks(stream: typeof process.stdout): void {
  stream._write = (chunk: Uint8Array, _, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

export function guardOutput(): void {
  if (fstatSync(process.stdout.fd).isFile()) writeWholeChunks(process.stdout);
  let isReported = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early.
    if (error.code === "EPIPE" || isReported) return;
    isReported = true;
    console.error(`error: ${cannot("write", "standard output", error).message}`);
    process.once("exit", () => (process.exitCode = EXIT.failure));
  });
  process.stderr.on("error", () => undefined); // there is nowhere left to say so
}
