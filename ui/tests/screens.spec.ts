// Visits every screen and dialog. With SCREENSHOTS set to a folder, it also photographs them.

import { join } from "node:path";
import { expect } from "@playwright/test";
import axe from "axe-core";
import { seriousViolations } from "./support/audit";
import * as samples from "./support/samples";
import { test, type Stage } from "./support/stage";

const { run, done, failure } = samples;

async function tour(stage: Stage, visit: (screen: string) => Promise<void>, language: string) {
  const { page } = stage;
  // Places, not names, so that the same tour runs in French.
  const tab = (index: number) => page.getByRole("tab").nth(index).click();
  async function pick(menu: string, item: number) {
    await page.locator(`${menu} [aria-haspopup]`).last().click();
    await page.getByRole("menuitem").nth(item).click();
  }
  async function visitDialog(screen: string) {
    await expect(page.getByRole("dialog")).toBeVisible();
    await visit(screen);
    await page.keyboard.press("Escape");
  }
  async function visitFailure(screen: string, notes = 1) {
    await expect(page.getByRole("alert")).toHaveCount(notes);
    for (const summary of await page.getByRole("alert").locator("summary").all()) await summary.click();
    await visit(screen);
  }

  stage.systemLanguage = language;
  stage.settings = { ...samples.settings, ...samples.untouched, language };
  await stage.refusing({ settings: failure("newer_database") }, async () => {
    await stage.open();
    await visitFailure("cannot-start");
  });
  await stage.refusing({ find_local_servers: failure("internal"), save_key: failure("no_keychain") }, async () => {
    await stage.open();
    await page.locator("[type=password]").fill("test-key");
    await page.locator("[type=submit]").click();
    await visitFailure("first-run-no-keychain", 2);
  });
  await stage.open();
  await expect(stage.button("local-8b")).toBeVisible();
  await visit("first-run");
  const refusals = { test_model: failure("timed_out", "Ollama"), list_models: failure("key_rejected", "OpenAI") };
  await stage.refusing(refusals, async () => {
    await stage.button("local-8b").click();
    await page.locator("[type=submit]").click();
    await visitFailure("first-run-refused", 2);
  });
  await page.locator(".way").last().getByRole("button").click();
  await expect(page.locator(".starters")).toBeVisible();
  await visit("ask-with-nothing");

  stage.settings = { ...samples.settings, language };
  stage.runs = [
    run("p", done, { question: "Which vendors lead in grid-scale battery software?", pinned: true }),
    run("q", { question: "Que change la réforme du marché de l’électricité ?", status: "interrupted" }),
    run("r", done, { question: "Heat pump sales this quarter", origin: "rerun", series: "s" }),
    run("s", done, { question: "Heat pump sales this quarter" }),
  ];
  await stage.open();
  await page.locator(".composer [aria-expanded]").click();
  await visit("ask");
  await stage.emit("menu", "search-history");
  await page.getByRole("search").getByRole("button").click();
  await page.locator(".filters select").last().selectOption("between");
  await visit("history");

  await stage.open(run("x", { question: "Who makes tidal turbines?", status: "rejected" }));
  await expect(page.locator(".standing")).toBeVisible();
  await visit("rejected");
  const tasks = samples.cards("failed", "failed", "failed", "failed");
  await stage.update("x", samples.researching, { status: "failed", failure: failure("no_evidence"), tasks });
  await visitFailure("failed");

  await stage.open(run("a", samples.clarifying));
  await visitDialog("clarify");
  await stage.update("a", samples.approval);
  await visitDialog("plan");
  const wait = {
    task: 2,
    failure: failure("rate_limited", "OpenAI"),
    until: new Date(Date.now() + 30_000).toISOString(),
  };
  await stage.update("a", samples.researching, { pending: null, waits: [wait] });
  await expect(page.locator(".tasks")).toBeVisible();
  await visit("running");
  await stage.update("a", { status: "interrupted", waits: [], failure: failure("key_rejected", "Tavily") });
  await expect(page.getByRole("alert")).toBeVisible();
  await visit("interrupted");
  await stage.update("a", samples.rerouted());
  await visitDialog("recipients");
  await visit("recipients-wait");

  await stage.update("a", done, {
    pending: null,
    new_recipients: [],
    failure: null,
    attachment: { ...samples.attachment, changes: 3 },
  });
  await page.locator(".citation").first().hover();
  await expect(page.getByRole("tooltip")).toBeVisible();
  await visit("report");
  await page.mouse.move(0, 0);
  await page
    .locator(".chart")
    .first()
    .evaluate((chart) => chart.scrollIntoView({ block: "center" }));
  await visit("charts");
  await page.locator(".inline-form").scrollIntoViewIfNeeded();
  await visit("appendices");
  await page.locator(".citation").first().click();
  await expect(page.locator("mark")).toBeInViewport();
  await visit("source");
  await pick(".source-pane", 0);
  await visitDialog("ban");
  await page.keyboard.press("Escape");
  for (const [index, screen] of ["changes", "evidence", "tasks", "calls"].entries()) {
    await tab(index + 1);
    if (screen === "calls") await page.locator(".calls button").last().click();
    await visit(screen);
  }
  await page.locator(".attachment [aria-haspopup]").first().click();
  await visit("menu");
  await page.getByRole("menuitem").last().click();
  await visitDialog("bundle");
  await pick(".attachment", 2);
  await visitDialog("translate");
  await pick(".run-header", 0);
  await visitDialog("watch");
  await pick(".run-header", 3);
  await visitDialog("rename");
  await page.evaluate(() => {
    navigator.clipboard.write = () => Promise.reject(new Error("Not allowed"));
  });
  await stage.emit("menu", "copy-diagnostics");
  await visitDialog("copy");
  await pick(".run-header", 4);
  await expect(page.locator(".toast")).toBeVisible();
  await visit("deleted");
  await page.locator(".toast button").last().click();

  const unreadable = [{ path: "/documents/Energy notes/scan.pdf", failure: failure("no_text") }];
  await stage.emit("update", { kind: "indexing", status: { done: 412, total: 1000, unreadable } });
  await stage.emit("menu", "settings");
  for (const [index, screen] of ["integrations", "files", "limits", "layout", "general"].entries()) {
    await tab(index);
    await visit(screen);
  }
}

const LOOKS = [
  { name: "light", colorScheme: "light", language: "en", width: 1280, height: 820, audited: true },
  { name: "dark", colorScheme: "dark", language: "en", width: 1280, height: 820, audited: true },
  { name: "french-800x600", colorScheme: "light", language: "fr", width: 800, height: 600, audited: false },
  { name: "800x600-zoomed-200", colorScheme: "light", language: "fr", width: 400, height: 300, audited: false },
] as const;

for (const { name, colorScheme, language, width, height, audited } of LOOKS) {
  test(`every screen fits${audited ? " and passes axe" : ""}: ${name}`, async ({ stage, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await page.addInitScript(audited ? axe.source : "");
    async function visit(screen: string) {
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, name, `${screen}.png`) });
      expect.soft(await page.evaluate(overflowing), screen).toEqual([]);
      if (audited) expect.soft(await page.evaluate(seriousViolations), screen).toEqual([]);
    }
    await tour(stage, visit, language);
  });
}

function overflowing() {
  const panes = [...document.querySelectorAll("body, .page, .history, .dialog-body, .source-pane")];
  return panes.filter((pane) => pane.scrollWidth > pane.clientWidth + 1).map((pane) => pane.className);
}
