import { expect } from "@playwright/test";
import { done, failure, QUESTION, run } from "./support/samples";
import { test } from "./support/stage";

test("history groups a series, and is searched, filtered and paged", async ({ stage, page }) => {
  const older = Array.from({ length: 70 }, (_, index) =>
    run(`old${index}`, { question: `Older ${index}`, status: "failed" }),
  );
  stage.runs = [run("b", done, { series: "a", origin: "rerun" }), run("a", done), ...older];
  await stage.open();
  const history = page.getByRole("navigation", { name: "History" });
  await expect(history.getByText(QUESTION)).toHaveCount(1);
  await stage.button("1 related run").click();
  await expect(history.getByText(QUESTION)).toHaveCount(2);
  await expect(history.getByText("Older 69")).toBeHidden();
  await stage.button("Show more").click();
  await expect(history.getByText("Older 69")).toBeVisible();

  await stage.emit("menu", "search-history");
  await page.keyboard.insertText("Older 42");
  await expect(history.getByRole("listitem")).toHaveCount(1);
  await stage.button("Filters").click();
  await page.getByLabel("Status").selectOption("done");
  await page.getByLabel("Date").selectOption("between");
  await page.getByLabel("From", { exact: true }).fill("2026-01-01");
  await stage.received("history", { filter: { text: "Older 42", status: "done", from: "2026-01-01" } });
  await expect(history).toContainText("No run matches.");
});

test("a run is pinned, renamed, deleted and brought back", async ({ stage, page }) => {
  await stage.open(run("a", done));
  await stage.choose("More actions", "Pin");
  await expect(page.getByRole("list", { name: "Pinned" })).toContainText(QUESTION);
  await stage.choose("More actions", "Rename…");
  await page.keyboard.insertText("Tidal memo");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Tidal memo");
  await stage.choose("Actions for Tidal memo", "Delete");
  await expect(page.getByText("Your questions and reports will be kept here.")).toBeVisible();
  await stage.button("Undo").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Tidal memo");
});

test("a question is watched with a cap, and let go", async ({ stage, page }) => {
  await stage.open(run("a", done));
  await stage.choose("More actions", "Watch…");
  await page.getByRole("radio", { name: "Monthly" }).check();
  await page.getByLabel("Spending cap").fill("$0,50");
  await stage.button("Start watching").click();
  await stage.received("watch", { id: "a", every: "monthly", dollars: 0.5 });
  await page.getByRole("button", { name: "Watched monthly" }).click();
  await stage.button("Stop watching").click();
  await expect(page.getByRole("img", { name: "Watched" })).toBeHidden();
  await stage.received("unwatch", { id: "a" });
});

test("runs made elsewhere appear on focus, and one that ends out of sight is pointed to", async ({ stage, page }) => {
  await stage.open();
  await expect(page.getByText("Your questions and reports")).toBeVisible();
  stage.runs.push(run("a"));
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(page.getByRole("list", { name: "Recent" })).toContainText("Running");
  await stage.emit("update", { kind: "attention", run: stage.change("a", done) });
  await stage.button("Open").click();
  await expect(page.getByRole("article")).toBeVisible();
});

test("a history that cannot be opened is explained, and can be tried again", async ({ stage, page }) => {
  stage.refuse("settings", failure("newer_database"));
  await stage.open();
  await expect(page.getByRole("alert")).toContainText("The history was left untouched.");
  stage.answers.settings = () => stage.settings;
  await stage.button("Try again").click();
  await expect(stage.button("Research")).toBeVisible();
});
