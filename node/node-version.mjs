// Plain JavaScript in old syntax, because it must run before any build and on any Node.

/** Ends the process with a message if this Node is too old. */
export function requireSupportedNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  console.error(
    `attestlab needs Node 20.19 or later in the 20 series, or 22.12 or later, but this is Node ${process.versions.node}. ` +
      "Get a newer one from https://nodejs.org.",
  );
  process.exit(2);
}
