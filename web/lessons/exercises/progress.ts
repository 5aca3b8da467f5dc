// This browser's progress. Each change is stored at once, and other tabs follow.
import { messageOf } from "../../../common/errors.js";
import { parseUserFile } from "../../../common/user-file.js";
import { readStored, store } from "../../shell/storage.js";
import { Store, useStore } from "../../shell/store.js";
import { NO_PROGRESS, PROGRESS_FILE, serialiseProgress, UNTOUCHED, type Progress, type Work } from "./progress-file.js";

const STORAGE_KEY = "progress";

interface Kept {
  progress: Progress;
  /** This sentence says why the progress will not outlast this tab. */
  trouble?: string;
  /** What is stored cannot be read, perhaps because it is newer, so it is left as it is. */
  isLocked?: boolean;
}

function load(): Kept {
  const text = readStored(STORAGE_KEY);
  try {
    return { progress: text === undefined ? NO_PROGRESS : parseUserFile(PROGRESS_FILE, "in this browser", text) };
  } catch (error) {
    const trouble = `${messageOf(error)} New answers are not stored until you clear it.`;
    return { progress: NO_PROGRESS, trouble, isLocked: true };
  }
}

const kept = new Store(load());

addEventListener("storage", () => kept.get().trouble ?? kept.set(load()));

export const useProgress = (): Kept => useStore(kept);

export function changeProgress(change: (before: Progress) => Progress): void {
  const progress = change(kept.get().progress);
  if (kept.get().isLocked) kept.set({ ...kept.get(), progress });
  else if (store(STORAGE_KEY, serialiseProgress(progress))) kept.set({ progress });
  else
    kept.set({
      progress,
      trouble: "This browser does not let the page store your answers. Export them before you leave.",
    });
}

export function recordWork(id: string, change: Partial<Work>): void {
  changeProgress(({ student, exercises }) => ({
    student,
    exercises: { ...exercises, [id]: { ...(exercises[id] ?? UNTOUCHED), ...change } },
  }));
}

export function clearProgress(): void {
  store(STORAGE_KEY, undefined);
  kept.set({ progress: NO_PROGRESS });
}
