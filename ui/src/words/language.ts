// Each phrase is written in English and French side by side, so neither can be forgotten.

import { createStore } from "../state/store";

export type Language = "en" | "fr";
export type Pair = readonly [english: string, french: string];

type Phrase = (...values: never[]) => string;
type Table = Record<string, Pair | readonly [english: Phrase, french: Phrase]>;
type Words<T extends Table> = { readonly [Key in keyof T]: T[Key][0] };

export const language = createStore<Language>("en");

/** Gives each entry in the window's language at the moment that it is read. */
export function bilingual<T extends Table>(table: T): Words<T> {
  const words = {};
  for (const [key, [english, french]] of Object.entries(table)) {
    Object.defineProperty(words, key, { enumerable: true, get: () => (language.get() === "fr" ? french : english) });
  }
  return words as Words<T>;
}

/** A name for every value of one of the engine's enums. */
export function names<Key extends string>(table: Record<Key, Pair>): Readonly<Record<Key, string>> {
  return bilingual(table);
}
