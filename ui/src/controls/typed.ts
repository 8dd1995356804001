// Values as people type them.

import type { Wording } from "../words/catalogue";
import { language } from "../words/language";

/** Says what is wrong with something typed. */
export class Mistyped extends Error {
  readonly wording: Wording;

  constructor(...wording: Wording) {
    super(wording[0]);
    this.wording = wording;
  }
}

const GREATEST = 2 ** 32 - 1;

/** Takes "12 000", "12,000", "0,5" and "$2.50" alike. */
export function readNumber(typed: string, { whole = false, least = 0 } = {}): number {
  let digits = typed.replace(/[\s$']/g, "");
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits)) {
    if (whole || digits.includes(".")) digits = digits.replaceAll(",", "");
    else if (language.get() !== "fr") throw new Mistyped("common-ambiguous-number");
  }
  digits = digits.replace(",", ".");
  if (!/^-?(\d+(\.\d*)?|\.\d+)$/.test(digits)) throw new Mistyped("common-not-a-number");
  if (whole && digits.includes(".")) throw new Mistyped("common-not-whole");
  const value = Number(digits);
  if (value < least) throw new Mistyped("common-at-least", { least });
  if (value > GREATEST) throw new Mistyped("common-too-great");
  return value;
}

export function readOptionalNumber(...[typed, rules]: Parameters<typeof readNumber>): number | null {
  return typed.trim() === "" ? null : readNumber(typed, rules);
}

export function writeNumber(value: number | null): string {
  return value?.toLocaleString(language.get(), { useGrouping: false, maximumFractionDigits: 8 }) ?? "";
}

export function readList(typed: string): string[] {
  return [...new Set(typed.split(/[\s,;]+/).filter(Boolean))];
}
