import { readStored, store } from "./storage.js";

type Theme = "light" | "dark";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): Theme => (prefersDark.matches ? "dark" : "light");

let chosen = (["light", "dark"] as const).find((theme) => theme === readStored("theme"));

export function applyTheme(): void {
  document.documentElement.dataset.theme = chosen ?? systemTheme();
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const next = (chosen ?? systemTheme()) === "dark" ? "light" : "dark";
  chosen = next === systemTheme() ? undefined : next;
  store("theme", chosen);
  applyTheme();
}

prefersDark.addEventListener("change", applyTheme);
