import { expect } from "@playwright/test";
import type { WebProvider } from "../src/backend";
import { Mistyped, readNumber } from "../src/controls/typed";
import { failure, untouched } from "./support/samples";
import { test } from "./support/stage";

test("first run: a local model is tested, and the second click researches the manual", async ({ stage }) => {
  Object.assign(stage.settings, untouched);
  await stage.open();
  await stage.button("local-8b").click();
  await stage.button("Try it on the manual").click();
  await stage.received("ask", { request: { paths: ["/app/manual"], providers: ["folder"] } });
  await stage.received("test_model", { choice: { preset: "ollama", name: "local-8b" } });
  expect(stage.settings).toMatchObject({ first_run_done: true, writer: { name: "local-8b" } });
});

for (const [way, opening] of [
  ["local-8b", "D’après son manuel"],
  ["Commencer sans modèle", "How does Sourcier"],
] as const) {
  test(`a French window asks the manual in French only with a model: ${way}`, async ({ stage }) => {
    Object.assign(stage.settings, untouched, { language: "fr" });
    await stage.open();
    await stage.button(way).click();
    await stage.button("Essayer sur le manuel").click();
    await stage.received("ask", { request: { question: expect.stringContaining(opening) } });
  });
}

test("first run: with no keychain a key is held, and a model that fails is not saved", async ({ stage, page }) => {
  Object.assign(stage.settings, untouched);
  stage.refuse("save_key", failure("no_keychain"));
  stage.refuse("test_model", failure("out_of_credit", "OpenAI"));
  await stage.open();
  await page.getByLabel("API key").fill("test-key");
  await stage.button("Connect").click();
  await stage.button("Hold the key until I quit").click();
  await stage.received("hold_key", { url: "http://127.0.0.1:9/openai/v1", key: "test-key" });
  await stage.button("large-writer").click();
  await expect(page.getByRole("alert")).toContainText("OpenAI: The credit or quota is spent");
  expect(stage.settings.writer).toBeNull();
  await stage.button("Start with no model").click();
  await expect(page.getByText("you will get an evidence brief")).toBeVisible();
});

test("Test sees what was typed just before it, and a key leaves no trace in the page", async ({ stage, page }) => {
  await stage.open();
  await stage.button("Settings").click();
  const tavily = page.getByRole("group", { name: "Tavily" });
  await tavily.getByLabel("Address").fill("http://127.0.0.1:9/moved");
  await tavily.getByLabel("API key").fill("test-key");
  expect(stage.sent("test_provider")).toEqual([]);
  await stage.button("Test Tavily").click();
  await expect(tavily).toContainText("It works. 940 credits left.");
  await expect(tavily).toContainText("A key is saved in the keychain.");
  expect(stage.sent("save_key")).toEqual([{ url: "http://127.0.0.1:9/moved", key: "test-key" }]);
  const order = stage.log.map(({ command }) => command);
  expect(order.indexOf("save_key")).toBeLessThan(order.indexOf("test_provider"));
  await expect(tavily.getByLabel("API key")).toHaveValue("");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("test-key");
});

test("arXiv and Wikipedia get their credit", async ({ stage, page }) => {
  await stage.open();
  await stage.button("Settings").click();
  await expect(page.getByRole("group", { name: "arXiv" })).toContainText(
    "Thank you to arXiv for use of its open access interoperability.",
  );
  await expect(page.getByRole("group", { name: "Wikipedia" })).toContainText("CC BY-SA");
});

test("a provider that the window has never heard of is offered, set up and searched", async ({ stage, page }) => {
  const name = "almanac" as WebProvider["name"];
  stage.providers.push({ name, label: "The Almanac", key: "required", help_url: "https://example.org/almanac" });
  stage.settings[name] = { enabled: false, url: "http://127.0.0.1:9/almanac" };
  await stage.open();
  await stage.button("Settings").click();
  const almanac = page.getByRole("group", { name: "The Almanac" });
  await expect(almanac).toContainText("Get a key");
  await expect(almanac).not.toContainText(/provider-|without a key/);
  await almanac.getByLabel("API key").fill("test-key");
  await stage.button("Test The Almanac").click();
  await stage.received("test_provider", { provider: "almanac" });
  await stage.received("save_settings", { settings: { almanac: { enabled: true } } });
  await stage.emit("menu", "new-question");
  await expect(stage.button("The Almanac")).toHaveAttribute("aria-pressed", "true");
});

test("the reader gets a model of its own from the server's list", async ({ stage, page }) => {
  await stage.open();
  await stage.emit("menu", "settings");
  const reader = page.getByRole("group", { name: "Reader" });
  await reader.getByLabel("Service").selectOption("ollama");
  await reader.getByRole("button", { name: "List models" }).click();
  await stage.button("small-reader").click();
  await reader.getByLabel("Context size").fill("8,192");
  await stage.button("Test Reader").click();
  const choice = { preset: "ollama", url: "http://127.0.0.1:9/ollama", name: "small-reader", context: 8192 };
  await stage.received("test_model", { choice });
  expect(stage.settings.reader).toEqual(choice);
});

test("limits and prices are saved, and a refused value stays with its reason", async ({ stage, page }) => {
  await stage.open();
  await stage.button("Settings").click();
  await stage.tab("Limits").click();
  await page.getByLabel("Minutes, Quick").fill("7.5");
  await page.getByLabel("Reasoning steps, Deep").fill("many");
  await page.getByLabel("Input", { exact: true }).fill("1.25");
  await page.getByLabel("Output", { exact: true }).fill("10");
  await page.keyboard.press("Enter");
  const prices = [{ model: "small-reader" }, { model: "large-writer", input: 1.25, output: 10 }];
  await stage.received("save_settings", { settings: { quick: { seconds: 450 }, deep: { steps: 100 }, prices } });
  await expect(page.getByRole("alert")).toHaveText("Type a number, with no unit.");

  stage.refuse("save_settings", failure("invalid_input", null, "At most 16 tasks can run at once."));
  await page.getByLabel("Tasks side by side").fill("99");
  await page.keyboard.press("Enter");
  await expect(page.getByText("At most 16 tasks can run at once.")).toBeVisible();
  await expect(page.getByLabel("Tasks side by side")).toHaveValue("99");
});

test("a change made meanwhile on the command line is kept, and shown", async ({ stage, page }) => {
  await stage.open();
  await stage.button("Settings").click();
  await stage.tab("Limits").click();
  stage.settings.concurrency = 2;
  await page.getByLabel("Always show the plan").click();
  await expect(page.getByLabel("Tasks side by side")).toHaveValue("2");
  await page.getByLabel("Always show the plan").click();
  await stage.received("save_settings", {
    settings: { always_ask: false },
    base: { always_ask: true, concurrency: 2 },
  });
});

test("indexing shows its progress, and unreadable files their reasons", async ({ stage, page }) => {
  await stage.open();
  const unreadable = [{ path: "/documents/scan.pdf", failure: failure("no_text") }];
  await stage.emit("update", { kind: "indexing", status: { done: 40, total: 1000, unreadable } });
  await expect(page.getByRole("progressbar", { name: "Indexing files: 40 of 1,000" })).toBeVisible();
  await stage.button("1 file could not be read in full").click();
  await expect(page.getByRole("region", { name: "Files that could not be read in full" })).toContainText("a scan");
});

test("the window follows the system's language until one is chosen", async ({ stage, page }) => {
  stage.systemLanguage = "fr";
  await stage.open();
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  await stage.button("Réglages").click();
  await stage.tab("Général").click();
  await page.getByLabel("Langue").selectOption("en");
  await expect(stage.button("New question")).toBeVisible();
  await stage.received("refresh_menu");
});

test("numbers are read as people type them, or refused", () => {
  const whole = { whole: true };
  expect(["12 000", "12,000", " 12000 "].map((typed) => readNumber(typed, whole))).toEqual([12_000, 12_000, 12_000]);
  expect(["0,008", "$2.50", ".5", "1,250.5"].map((typed) => readNumber(typed))).toEqual([0.008, 2.5, 0.5, 1250.5]);
  for (const typed of ["", "1,250", "-1", "1e9", "5 €", "99999999999"])
    expect(() => readNumber(typed)).toThrow(Mistyped);
  expect(() => readNumber("12.000", whole)).toThrow(Mistyped);
});
