// Work goes to nobody whom the analyst has not approved.

import { expect } from "@playwright/test";
import axe from "axe-core";
import { seriousViolations } from "./support/audit";
import { approval, done, newcomers, planned, proposal, rerouted, researching, run } from "./support/samples";
import { test, type Stage } from "./support/stage";

test("a resumed run asks about its new recipients, and loses nothing if they are declined", async ({ stage, page }) => {
  stage.answers.resume = () => void stage.change("a", rerouted());
  await stage.open(run("a", researching, { status: "interrupted" }));
  await stage.button("Resume").click();
  const dialog = page.getByRole("dialog", { name: "Approve new recipients?" });
  await expect(dialog).toContainText("Text from your own files will be sent to OpenAI-compatible server.");
  await expect(dialog.getByRole("listitem")).toHaveText([
    "OpenAI-compatible server https://models.example.org: your question, text from web pages, and text from your files",
    "SearXNG http://127.0.0.1:9 (on this computer): search queries",
  ]);
  await expect(dialog.getByRole("textbox")).toHaveCount(0);
  await expect(stage.button("Ask for a new plan")).toBeHidden();

  // The Enter that pressed Resume, if held, must not approve.
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(page.locator(".standing")).toContainText("services that you have not approved");
  expect(stage.sent("decide")).toEqual([]);
  await stage.button("Review the recipients").click();
  await stage.button("Decline").click();
  await stage.received("decide", { id: "a", decision: { kind: "reject" } });

  await stage.button("Resume").click();
  await stage.button("Approve").click();
  await stage.received("decide", { decision: { kind: "approve", tasks: planned } });
  await expect(stage.button("Cancel task 2")).toBeVisible();
});

const SEQUELS: Record<string, (stage: Stage) => Promise<void>> = {
  "a re-run": (stage) => stage.choose("Run again", "With the same plan"),
  async "a follow-up"(stage) {
    await stage.page.getByLabel("Follow-up question").fill("And wave power?");
    await stage.button("Ask").click();
  },
  async "a translation"(stage) {
    await stage.choose("More report actions", "Translate…");
    await stage.button("Translate").click();
  },
  async "a redone task"(stage) {
    await stage.tab("Tasks").click();
    await stage.button("Redo task 1").click();
  },
  async "a revision without a source"(stage) {
    await stage.page.locator(".citation").first().click();
    await stage.choose("Source actions", "Revise without this source…");
    await stage.button("Revise").click();
  },
};

for (const [name, start] of Object.entries(SEQUELS)) {
  test(`${name} that comes back waiting can be approved, even with no task`, async ({ stage, page }) => {
    stage.sequel = rerouted([]);
    await stage.open(run("a", done));
    await start(stage);
    await expect(page.getByRole("dialog")).toHaveAccessibleName("Approve new recipients?");
    await stage.button("Approve").click();
    await stage.received("decide", { id: "new", decision: { kind: "approve", tasks: [] } });
  });
}

test("a declined translation leads back to its report", async ({ stage, page }) => {
  const translation = run("b", rerouted([]), { origin: "translation", parent: "a", question: "Translated" });
  await stage.open(translation, run("a", done));
  await stage.button("Decline").click();
  await expect(page.locator(".standing")).toContainText("You declined, so nothing was sent.");
  await stage.button("Open the earlier run").click();
  await expect(page.getByRole("article")).toBeVisible();
});

test("a half-worked plan is not offered for editing once the old settings are back", async ({ stage, page }) => {
  await stage.open(run("a", researching, rerouted()));
  await expect(stage.button("Decline")).toBeVisible();
  await stage.update("a", approval, { new_recipients: [] });
  await expect(page.getByRole("dialog", { name: "Go on with this run?" })).toContainText("already approved");
});

test("an open plan shows who would now receive it, and keeps its edits", async ({ stage, page }) => {
  await stage.open(run("a", approval));
  const task = page.getByRole("textbox", { name: "Task 2" });
  await task.fill("Who is building it?");
  const estimate = { ...proposal.estimate, dollars: 0.4 };
  await stage.update("a", { pending: { ...proposal, estimate, disclosures: newcomers } });
  await expect(page.getByRole("dialog")).toContainText("OpenAI-compatible server https://models.example.org");
  await expect(task).toHaveValue("Who is building it?");
  await expect(task).toBeFocused();
});

for (const [language, title] of Object.entries({
  en: "Approve a new recipient?",
  fr: "Approuver un nouveau destinataire ?",
})) {
  test(`the dialog passes axe: ${language}`, async ({ stage, page }) => {
    stage.systemLanguage = language;
    await page.addInitScript(axe.source);
    await stage.open(run("a", researching, rerouted(), { new_recipients: newcomers.slice(0, 1) }));
    await expect(page.getByRole("dialog", { name: title })).toBeVisible();
    expect(await page.evaluate(seriousViolations)).toEqual([]);
  });
}
