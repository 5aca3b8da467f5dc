/** A browser may still be reading the address after the click. */
const KEEP_MS = 10_000;

/** Saves text or bytes as a file. Characters that file systems dislike become hyphens. */
export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([typeof content === "string" ? content : content.slice()]));
  link.download = name.replace(/[^\p{L}\p{M}\p{N}_.+-]+/gu, "-");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
