import { createContext, use } from "react";
import { hrefTo, useAddress, useViewState } from "../shell/address.js";
import { seedOf } from "../ui/SeedField.js";
import type { LessonInfo } from "./syllabus.js";

/** A class whose students change nothing shares this seed. */
export const DEFAULT_SEED = "class";

export const LessonContext = createContext<LessonInfo | undefined>(undefined);

export function useLesson(): LessonInfo {
  const lesson = use(LessonContext);
  if (!lesson) throw new Error("An exercise must be inside a lesson.");
  return lesson;
}

export function useSeed(): string {
  return seedOf(useViewState(), DEFAULT_SEED);
}

/** Makes links within the course, which keep the room's seed. */
export function useCourseLink(): (...path: string[]) => string {
  const { seed } = useAddress().params;
  return (...path) => hrefTo(["learn", ...path], { seed });
}
