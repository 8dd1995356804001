import { createStore } from "../state/store";

export type Language = "en" | "fr";

export const language = createStore<Language>("en");

/** Numbers and dates follow the system's region, when the system speaks this language. */
export function localeOf(lang: string) {
  return navigator.language.startsWith(`${lang}-`) ? navigator.language : lang;
}
