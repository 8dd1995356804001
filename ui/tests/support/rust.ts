// The string literals of the engine and the shell, without their comments and tests.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = ["engine/src", "src"].map((folder) => join(import.meta.dirname, "../../../src-tauri", folder));

// Comments, characters and raw strings are matched too, so that a quotation mark in one opens no string.
const TOKEN = /\/\/[^\n]*|'(?:\\.|[^\\'])'|\br(#*)".*?"\1|"((?:\\.|[^\\"])*)"/gs;

export interface Literal {
  /** With every hole written `{}`. */
  text: string;
  /** The code that leads up to it, with no white space. */
  after: string;
}

export function rustLiterals(): Literal[] {
  return FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".rs") && !file.endsWith("tests.rs"))
      .flatMap((file) => literalsIn(readFileSync(join(folder, file), "utf8"))),
  );
}

function literalsIn(file: string): Literal[] {
  const [code = ""] = file.split(/\bmod tests \{/);
  return [...code.matchAll(TOKEN)].flatMap(({ 2: written, index }) => {
    if (written === undefined) return [];
    const text = written
      .replace(/\\\r?\n\s*/g, "")
      .replaceAll('\\"', '"')
      .replace(/\{[^{}]*\}/g, "{}");
    return [{ text, after: code.slice(Math.max(0, index - 250), index).replace(/\s/g, "") }];
  });
}
