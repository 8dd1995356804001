// The window is never blank: not while it starts, and not when a part of it cannot be drawn.

import { expect } from "@playwright/test";
import { untouched } from "./support/samples";
import { test } from "./support/stage";

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`a slow start says so after a delay, and is then still: motion ${reducedMotion}`, async ({ stage, page }) => {
    await page.emulateMedia({ reducedMotion });
    let answer: (language: string) => void = () => undefined;
    const slow = new Promise((resolve) => (answer = resolve));
    stage.answers.system_language = () => slow;
    const opened = stage.open();
    const word = page.getByText("Loading…");
    await expect(word).toBeVisible();
    await expect(word).toHaveCSS("animation-name", "appear");
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    answer("en");
    await opened;
  });
}

test("a first run that cannot be drawn is explained, and can be tried again", async ({ stage, page }) => {
  Object.assign(stage.settings, untouched);
  await stage.open();
  await expect(stage.button("local-8b")).toBeVisible();
  stage.answers.find_local_servers = () => [null];
  await stage.button("Look again").click();
  await expect(page.getByRole("alert").getByRole("button", { name: "Open logs" })).toBeVisible();
  stage.answers.find_local_servers = () => [];
  await stage.button("Try again").click();
  await expect(stage.button("Start with no model")).toBeVisible();
  expect(stage.errors.splice(0).join()).toContain("TypeError");
});

test("a sidebar that cannot be drawn leaves the page usable", async ({ stage, page }) => {
  await page.setViewportSize({ width: 800, height: 600 });
  stage.answers.history = () => [null];
  await stage.open();
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(stage.button("Research")).toBeInViewport();
  stage.answers.history = () => [];
  await stage.button("Try again").click();
  await expect(stage.button("Settings")).toBeVisible();
  expect(stage.errors.splice(0).join()).toContain("TypeError");
});
