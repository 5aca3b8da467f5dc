// What to do where the package's code runs, but cannot reach its other files.

export const HOW_TO_KEEP_EXTERNAL =
  'In a bundle for Node, keep "attestlab" external. In Next.js, add it to serverExternalPackages';

/** A test's simulated page gets the code for browsers, but has none of the means that it needs. */
export function requireInBrowser(name: "fetch" | "Worker"): void {
  if (typeof globalThis[name] !== "undefined") return;
  throw new Error(`there is no ${name} here. Under Jest, use the test environment "node" in place of "jsdom"`);
}
