// Puts the engine's English into the window's language as it is shown, so that stored runs are translated too.
//
// A catalogue's key is the Rust string, with each hole named by what fills it. The French has the same holes in the
// same order, and a hole that only joins two sentences is left out of both.

import { language } from "../language";
import { messages } from "./messages";
import { phrases, systemErrors } from "./phrases";
import { reasons } from "./reasons";

/** `english` marks words that have no translation, so that a screen reader changes voice for them. */
export interface Part {
  text: string;
  english?: boolean;
}

interface Hole {
  pattern: string;
  fill: (value: string) => Part[];
}

interface Entry {
  pattern: RegExp;
  french: string;
  /** Of two keys that fit the same text, the one with more words of its own is meant. */
  ownLength: number;
}

/** A message can be several sentences, each perhaps after a path or a service's name, and can quote a service. */
export function messageParts(message: string): Part[] {
  if (language.get() === "en") return [{ text: message }];
  const parts: Part[] = [];
  let unknown = "";
  for (let rest = message; rest;) {
    const found = firstSentence(rest);
    if (found) {
      parts.push(...leadIn(unknown), ...found.parts);
      if (found.length < rest.length) parts.push({ text: " " });
      unknown = "";
      rest = rest.slice(found.length + 1);
    } else {
      const skipped = /^.*?[.:?] /s.exec(rest)?.[0] ?? rest;
      unknown += skipped;
      rest = rest.slice(skipped.length);
    }
  }
  return unknown ? [...parts, { text: unknown, english: true }] : parts;
}

/** For a tooltip, which cannot mark a language. */
export function messageText(message: string) {
  return textOf(messageParts(message));
}

/** A judge's reason is in no known language, and is left as it is. */
export function reasonText(reason: string) {
  return translatedIfKnown(reason, knownReasons);
}

/** Most are proper names or hosts, but not "Own files". */
export function serviceName(service: string) {
  return translatedIfKnown(service, knownPhrases);
}

export const HOLE = /(\{[a-z]*\})/;

const VALUE: Hole = { pattern: ".*?", fill: (text) => [{ text }] };

const HOLES: Record<string, Hole> = {
  // A path, an address or an id.
  "{}": VALUE,
  "{number}": { pattern: "\\d+", fill: (digits) => [{ text: Number(digits).toLocaleString("fr") }] },
  // A list of queries, each in quotation marks.
  "{quotes}": {
    pattern: '".*?"',
    fill: (quoted) => [{ text: `« ${quoted.slice(1, -1).replaceAll('", "', " », « ")} »` }],
  },
  // One of the phrases.
  "{phrase}": {
    pattern: Object.keys(phrases)
      .map((phrase) => phrase.split("{}").map(escaped).join(VALUE.pattern))
      .join("|"),
    fill: phraseParts,
  },
  // One of the phrases, or else words from outside.
  "{words}": { pattern: `(?:${Object.keys(systemErrors).map(escaped).join("|")}|.*?)`, fill: phraseParts },
};

const knownSentences = [...compile(messages, "(?= |$)"), ...compile(systemErrors, "(?= |$)")];
const knownPhrases = compile({ ...phrases, ...systemErrors }, "$");
const knownReasons = compile(reasons, "$");

function compile(catalogue: Record<string, string>, ending: string): Entry[] {
  return Object.entries(catalogue).map(([key, french]) => {
    const pieces = key.split(HOLE);
    const source = pieces.map((piece) => (HOLES[piece] ? `(${HOLES[piece].pattern})` : escaped(piece))).join("");
    const ownLength = pieces.filter((piece) => !HOLES[piece]).join("").length;
    return { pattern: new RegExp(`^${source}${ending}`, "s"), french, ownLength };
  });
}

/** The shortest fit wins, or a key that opens with a hole would swallow the sentences before its own. */
function firstSentence(text: string) {
  const [best] = fits(text, knownSentences).sort(
    (a, b) => a.length - b.length || b.entry.ownLength - a.entry.ownLength,
  );
  return best && { length: best.length, parts: filled(best.entry, best.values) };
}

function translatedIfKnown(text: string, entries: Entry[]) {
  return language.get() === "en" ? text : textOf(whole(text, entries) ?? [{ text }]);
}

function phraseParts(text: string): Part[] {
  return whole(text, knownPhrases) ?? [{ text, english: true }];
}

function whole(text: string, entries: Entry[]) {
  const [fit] = fits(text, entries);
  return fit && filled(fit.entry, fit.values);
}

function fits(text: string, entries: Entry[]) {
  return entries.flatMap((entry) => {
    const match = entry.pattern.exec(text);
    return match ? [{ entry, length: match[0].length, values: match.slice(1) }] : [];
  });
}

function filled({ french }: Entry, values: string[]): Part[] {
  let next = 0;
  return french.split(HOLE).flatMap((piece) => HOLES[piece]?.fill(values[next++] ?? "") ?? [{ text: piece }]);
}

/** What stood before a known sentence: a service's own words, a path or a name with its colon, or both. */
function leadIn(text: string): Part[] {
  if (!text) return [];
  if (!text.endsWith(": ")) return [{ text, english: true }];
  const nameStart = /^.*[.?] /s.exec(text)?.[0].length ?? 0;
  return [...leadIn(text.slice(0, nameStart)), { text: `${text.slice(nameStart, -2)} : ` }];
}

function textOf(parts: Part[]) {
  return parts.map(({ text }) => text).join("");
}

function escaped(text: string) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
