import { expect } from "@playwright/test";
import { claim, QUOTE } from "./support/report";
import { attachment, done, failure, run } from "./support/samples";
import { test } from "./support/stage";

test("a citation shows its quote, and opens a 200-page source at it", async ({ stage, page }) => {
  await stage.open(run("a", done));
  const citation = stage.button("Source 1").first();
  await citation.hover();
  await expect(page.getByRole("tooltip")).toContainText(QUOTE);

  await citation.press("Enter");
  await stage.received("source", {
    id: "a",
    source: "auction",
    passage: { start: 80, end: 400 },
    quote: { start: 120, end: 210 },
  });
  const pane = page.getByRole("region", { name: "Stored source" });
  await expect(pane.locator("mark")).toHaveText(QUOTE);
  await expect(pane.locator("mark")).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 800, height: 600 });
  await expect(pane.locator("mark")).toBeInViewport();
  await expect(pane.getByRole("cell", { name: "€210" })).toBeVisible();
  await expect(pane).toContainText("Published 1 Sept 2025");
  expect(await pane.locator("p").count()).toBeLessThan(200);
  await stage.button("Show earlier text").click();
  await expect(pane).toContainText("Paragraph 1900.");
  await stage.button("Open the live page").click();
  await stage.received("open_source", { id: "a", source: "auction" });

  await page.keyboard.press("Escape");
  await expect(pane).toBeHidden();
  await expect(citation).toBeFocused();
});

test("the Evidence tab filters to what needs a look, and strikes a claim", async ({ stage, page }) => {
  stage.answers.strike = () => {
    const { report, counts } = stage.report;
    report.unconfirmed.push(...report.key_points.splice(1, 1).map((point) => ({ ...point, struck: true })));
    return { ...stage.report, counts: { ...counts, removed: 2 } };
  };
  const id = stage.report.report.key_points[1]?.id;
  await stage.open(run("a", done));
  await stage.tab("Evidence").click();
  await page.getByRole("radio", { name: "Need a look (4)" }).check();
  const partial = page.getByRole("listitem").filter({ hasText: "Maintenance is the largest" });
  await expect(partial).toContainText("Partly supported");
  await partial.getByRole("button", { name: "Strike" }).click();
  await stage.received("strike", { id: "a", claim: id, struck: true });
  await expect(partial.getByRole("button", { name: "Restore" })).toBeFocused();
  await expect(page.getByRole("region", { name: "Report file" })).toContainText("2 removed");
});

test("a re-run opens on What changed", async ({ stage, page }) => {
  await stage.open(run("a", done));
  await stage.choose("Run again", "With the same plan");
  await stage.received("sequel", { id: "a", sequel: { kind: "rerun", approved: true } });
  await stage.update("new", done, { attachment: { ...attachment, changes: 3 } });
  await expect(page.getByRole("heading", { name: "3 changes since 1 Feb 2026" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Changed", exact: true })).toContainText(/Before€198.*Now€168/);
  await expect(page.getByRole("list", { name: "Gone" })).toContainText("The source no longer says this");
});

test("a report is revised by task, and by source", async ({ stage, page }) => {
  await stage.open(run("a", done));
  await stage.tab("Tasks").click();
  await stage.button("Redo task 3").click();
  await stage.received("sequel", { sequel: { kind: "redo_task", task: 3 } });
  await stage.choose("More actions", "Open the earlier run");
  await stage.tab("Tasks").click();
  await page.getByRole("textbox", { name: "Add a task" }).fill("What about grid access?");
  await page.keyboard.press("Enter");
  await stage.received("sequel", { sequel: { kind: "add_task", title: "What about grid access?" } });
  await expect(stage.button("Cancel run")).toBeVisible();

  await stage.choose("More actions", "Open the earlier run");
  await stage.button("Marine energy auction results").click();
  await stage.received("source", { passage: { start: 0, end: 0 }, quote: { start: 0, end: 0 } });
  await stage.choose("Source actions", "Never use energy.example.org again");
  await stage.received("save_settings", { settings: { trusted_sites: [], banned_sites: ["energy.example.org"] } });
  await stage.choose("Source actions", "Revise without this source…");
  await stage.button("Revise").click();
  await stage.received("sequel", { sequel: { kind: "ban_source", url: "https://energy.example.org/auction" } });
});

test("a bundle with own files is saved only after a warning, and Markdown is copied", async ({
  stage,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await stage.open(run("a", done));
  await stage.choose("Save as", "Evidence bundle");
  await expect(page.getByRole("dialog")).toContainText("Site survey.pdf");
  expect(stage.sent("save_as")).toEqual([]);
  await stage.button("Include them and save").click();
  await stage.received("save_as", { id: "a", format: "bundle" });
  await stage.choose("More report actions", "Copy as Markdown");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("# Tidal stream power");
});

test("a missing font is named, and an English PDF is offered", async ({ stage, page }) => {
  const missing = failure("missing_font", null, "Install Noto Sans Thai.");
  await stage.open(run("a", done, { attachment: { ...attachment, pages: null, failure: missing } }));
  await expect(page.getByText("Install Noto Sans Thai.")).toBeVisible();
  await stage.button("Make an English PDF").click();
  await stage.received("sequel", { sequel: { kind: "translate", language: "en" } });
});

test("markup in a claim stays text, a ragged table is whole, and Arabic runs right to left", async ({
  stage,
  page,
}) => {
  const text = '<img src="x"> [link](https://example.org) طاقة المد';
  const table = {
    kind: "table",
    columns: ["A"],
    rows: [claim("row", { cells: ["one", "two"] })],
    chart: null,
  } as const;
  Object.assign(stage.report.report, {
    language: "ar",
    conclusion: [claim(text)],
    details: [{ heading: "H", tasks: [], blocks: [table] }],
  });
  stage.report.right_to_left = true;
  await stage.open(run("a", done));
  const article = page.getByRole("article");
  await expect(article).toContainText(text);
  await expect(article.locator("img, a")).toHaveCount(0);
  await expect(article.getByRole("cell", { name: "two" })).toBeVisible();
  await expect(article).toHaveCSS("direction", "rtl");
  await expect(article).toHaveAttribute("lang", "ar");
});

test("calls show what was sent, and an unknown cost is not zero", async ({ stage, page }) => {
  await stage.open(run("a", done));
  await stage.tab("Report").press("End");
  await expect(page.getByRole("tabpanel")).toContainText("4 calls · 9,300 tokens in, 720 out · Cost unknown");
  await page.getByRole("button", { name: "Search Tavily" }).click();
  await expect(page.getByRole("group", { name: "Sent to Tavily" })).toHaveText("tidal stream price per MWh");
});
