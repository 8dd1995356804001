// The catalogue's files agree with each other, and with the window's code.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { FILES, readCatalogue } from "./support/catalogue";

const SOURCE = join(import.meta.dirname, "../src");
const IDS = join(SOURCE, "words/ids.ts");
const REFRESH = "UPDATE_IDS=1 npx playwright test catalogue";

for (const language of ["en", "fr"]) {
  test(`no syntax error, and no id twice: ${language}`, () => {
    const files = FILES.map((file) => readCatalogue(language, file));
    expect(files.flatMap(({ unreadable }) => unreadable)).toEqual([]);
    const ids = files.flatMap(({ messages }) => messages.map(({ id }) => id));
    expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
  });
}

for (const file of FILES) {
  test(`both languages have the same ids, with the same variables: ${file}`, () => {
    const shapeOf = (language: string) =>
      Object.fromEntries(readCatalogue(language, file).messages.map(({ id, variables }) => [id, variables]));
    expect(shapeOf("fr")).toEqual(shapeOf("en"));
  });

  test(`the French has French spaces and quotation marks: ${file}`, () => {
    const { messages } = readCatalogue("fr", file);
    expect(messages.filter(({ texts }) => texts.some((text) => / [:;?!»]|« |['"]/.test(text)))).toEqual([]);
  });
}

test("every id of the window is used", () => {
  const code = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .map((file) => join(SOURCE, file))
    .filter((path) => /\.tsx?$/.test(path) && path !== IDS)
    .map((path) => readFileSync(path, "utf8"))
    .join("");
  // The code gives the start of a family's ids, and one value ends each. Only a service's label has several words.
  const families = [...code.matchAll(/`([a-z-]+)-\$\{|namesOf\("([a-z-]+)"\)/g)].map((found) => found[1] ?? found[2]);
  const familyOf = (id: string) => (id.startsWith("service-") ? "service" : id.replace(/-[^-]+$/, ""));
  const ids = readCatalogue("en", "window").messages.map(({ id }) => id);
  expect(ids.filter((id) => !code.includes(`"${id}"`) && !families.includes(familyOf(id)))).toEqual([]);
});

test("the ids that the compiler knows are the catalogue's", () => {
  // The entries for a provider or a service are optional, so adding one changes no code.
  const messages = readCatalogue("en", "window").messages.filter(({ id }) => !/^(provider|service)-/.test(id));
  const plain = messages.filter(({ variables }) => variables.length === 0).map(({ id }) => `\n  | "${id}"`);
  const others = messages
    .filter(({ variables }) => variables.length > 0)
    .map(({ id, variables }) => `  "${id}": ${variables.map((name) => `"${name}"`).join(" | ")};\n`);
  const fresh =
    `// Generated from window.ftl. To refresh it, run in ui/: ${REFRESH}\n\n` +
    `export type PlainId =${plain.join("")};\n\nexport interface ArgumentsOf {\n${others.join("")}}\n`;
  if (process.env.UPDATE_IDS) writeFileSync(IDS, fresh);
  expect(readFileSync(IDS, "utf8"), `Stale ids. Run: ${REFRESH}`).toBe(fresh);
});
