// Words the engine's messages as they are shown, so that a stored run follows the window's language too.

import type { Argument, Failure, Message } from "../bindings";
import { lookUp } from "./catalogue";
import { language } from "./language";

/** `english` marks words that have no translation, so that a screen reader changes voice for them. */
export interface Part {
  text: string;
  english: boolean;
}

/** `stored` is what the engine wrote in English. It stands in for a message that this catalogue cannot word. */
export function messageParts(stored: string, message: Message | undefined): Part[] {
  if (language.get() === "en") return [{ text: stored, english: false }];
  const text = message ? worded(message) : undefined;
  if (text === undefined) return [{ text: stored, english: true }];
  return text.split(FENCE).map((text, index) => ({ text, english: index % 2 === 1 }));
}

/** For a tooltip, which cannot mark a language. */
export function failureText({ message, wording }: Failure) {
  return messageParts(message, wording)
    .map(({ text }) => text)
    .join("");
}

/** Most are proper names or hosts, but not "Own files". */
export function serviceName(label: string) {
  return lookUp(`service-${label.toLowerCase().replaceAll(" ", "-")}`) ?? label;
}

/** Fluent gives back one string, so outside words cross it between two of these. It is a Unicode noncharacter. */
const FENCE = "\uFDD0";

function worded({ id, arguments: given }: Message): string | undefined {
  const values: Record<string, string | number> = {};
  for (const [name, argument] of Object.entries(given)) {
    const value = valueOf(argument);
    if (value === undefined) return undefined;
    values[name] = id === "engine-outside-words" ? FENCE + String(value).replaceAll(FENCE, "") + FENCE : value;
  }
  return lookUp(id, values);
}

function valueOf(argument: Argument) {
  if (typeof argument === "object") return worded(argument);
  return typeof argument === "string" ? argument.replaceAll(FENCE, "") : argument;
}
