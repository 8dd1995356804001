// What the engine says reaches a French window in French.

import { expect } from "@playwright/test";
import type { Message } from "../src/bindings";
import { attachment, done, failure, run } from "./support/samples";
import { test, type Stage } from "./support/stage";

const message = (id: string, given: Message["arguments"] = {}): Message => ({ id: `engine-${id}`, arguments: given });

const STORED = "Nothing is at this address (HTTP 404). No route.";
const notFound = message("http-status", { meaning: message("http-not-found"), status: 404 });
const wording = message("sequence", { first: notFound, second: message("outside-words", { text: "No route." }) });

/** The detail of a run's failure, as a window in this language shows it. */
async function detailOf(stage: Stage, language: string, wording?: Message) {
  stage.systemLanguage = language;
  await stage.open(run("a", { status: "interrupted", failure: { ...failure("not_found", null, STORED), wording } }));
  return stage.page.locator(".failure-detail");
}

test("nested messages are worded, and a service's own words are marked as English", async ({ stage }) => {
  const detail = await detailOf(stage, "fr", wording);
  await expect(detail).toHaveText("Il n’y a rien à cette adresse (HTTP 404). No route.");
  await expect(detail.locator("[lang=en]")).toHaveText("No route.");
  expect(await detail.textContent()).not.toMatch(/[\u2068\u2069\uFDD0]/);
});

test("an English window shows the stored words", async ({ stage }) => {
  await expect(await detailOf(stage, "en", message("question-empty"))).toHaveText(STORED);
});

for (const [flaw, flawed] of Object.entries({
  "no wording": undefined,
  "an unknown id": message("from-a-later-release"),
  "an unknown nested id": message("sequence", { first: notFound, second: message("from-a-later-release") }),
  "a missing argument": message("sequence", { first: notFound }),
})) {
  test(`a failure with ${flaw} is shown in its stored English`, async ({ stage }) => {
    const detail = await detailOf(stage, "fr", flawed);
    await expect(detail).toHaveText(STORED);
    await expect(detail.locator("[lang=en]")).toHaveText(STORED);
  });
}

test("a French window names the missing font, and says why a claim was left out", async ({ stage, page }) => {
  stage.systemLanguage = "fr";
  for (const claim of stage.report.report.unconfirmed) {
    claim.reason = "Not in the cited passages: 11%.";
    claim.objection = message("not-in-passages", { figures: "11%" });
  }
  const font = message("font-named", { family: "Noto Sans Thai" });
  const missing = {
    ...failure("missing_font"),
    wording: message("missing-font", { font, package: "fonts-noto-core" }),
  };
  await stage.open(run("a", done, { attachment: { ...attachment, pages: null, failure: missing } }));
  await expect(page.getByRole("alert")).toContainText(
    "Installez la police Noto Sans Thai (fonts-noto-core sous Debian et Ubuntu).",
  );
  await expect(page.getByRole("alert").locator("[lang=en]")).toHaveCount(0);
  const reason = page.getByText("Ne figure pas dans les passages cités : 11%.").first();
  await expect(reason).toBeVisible();
  await stage.tab("Preuves").click();
  await expect(reason).toBeVisible();
});

test("a French window says why a setting was refused", async ({ stage, page }) => {
  stage.systemLanguage = "fr";
  await stage.open();
  await stage.button("Réglages").click();
  const tavily = page.getByRole("group", { name: "Tavily" });
  const wording = message("address-not-web", { of: "Tavily", typed: "nowhere" });
  stage.refuse("save_settings", { ...failure("invalid_input"), wording });
  await tavily.getByLabel("Adresse").fill("nowhere");
  await page.keyboard.press("Enter");
  await expect(tavily.getByRole("alert")).toContainText(
    "Tavily demande une adresse qui commence par http:// ou https://, et non « nowhere ».",
  );
});

test("a service keeps its name, unless it has a French one", async ({ stage, page }) => {
  stage.systemLanguage = "fr";
  stage.report.report.method.providers = ["Own files", "Wikipedia", "OpenAI-compatible server", "127.0.0.1:9"];
  await stage.open(run("a", done));
  await expect(page.getByText("Vos fichiers, Wikipédia, Serveur compatible OpenAI et 127.0.0.1:9")).toBeVisible();
});
