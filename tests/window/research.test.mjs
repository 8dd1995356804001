// The main job from end to end, in the real window and with the real Secret Service. Each step builds on the last.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { Stage } from "./support/stage.mjs";
import { button, ENTER, field, labelled, until } from "./support/webdriver.mjs";

const QUESTION =
  "What did the Marlow barrage cost? How much power do its turbines generate? Which birds winter on the mudflats?";
const COST = "The Marlow barrage cost 4.2 million pounds to build.";
const POWER = "Its 24 turbines generate power at a peak of 240 MW.";
const BIRDS = "About 12,000 wading birds winter on the mudflats.";
const MODEL_KEY = "sk-window-model-key";
const TAVILY_KEY = "tvly-window-search-key";

test("an analyst connects, researches, reads, restarts and runs again", async (t) => {
  assert.ok(process.env.SOURCIER_TEST_KEYCHAIN, "This test saves keys: run it under scripts/lib/with-keyring.");
  const stage = await Stage.start();
  t.after(() => stage.end());
  const { window, model, web } = stage;
  stage.pages = [
    { title: "Building the barrage", text: `${COST} The work took six years and ended in 1967.` },
    { title: "Output", text: `${POWER} They turn on the ebb tide only.` },
    { title: "Wildlife", text: `${BIRDS} The shore is closed to walkers until March.` },
  ];

  let failed = false;
  const step = (name, work) =>
    t.test(name, { skip: failed }, async () => {
      failed = true;
      await work();
      failed = false;
    });
  const keysSentTo = (server) => [...new Set(server.received.map(({ key }) => key))];

  async function saveKey(group, label, key) {
    await window.type(field(label, group), key);
    await window.click(button("Save key", group));
    await window.find(button("Forget key", group));
  }

  async function ask() {
    await window.click(button("New question", "//nav"));
    await window.type(field("Question"), QUESTION + ENTER);
    await window.sees("Proceed with this plan?", "//dialog");
  }

  await step("the model and Tavily are connected and tested under Integrations", async () => {
    await stage.launch();
    await window.click(button("Start with no model"));
    await window.click(button("Settings"));

    const writer = labelled("Writer");
    await window.click(`${writer}//option[@value="other"]`);
    await window.type(field("Address", writer), `${model.url}/v1${ENTER}`);
    await saveKey(writer, "API key (optional)", MODEL_KEY);
    await window.click(button("List models", writer));
    await window.click(button("scripted", writer));
    await window.click(button("Test Writer"));
    await window.sees("with a context of 16,000 tokens", writer);

    const tavily = labelled("Tavily");
    await window.type(field("Address", tavily), web.url + ENTER);
    // Nothing may be sent while the address is still Tavily's own.
    await until("the address to be saved", async () => (await window.invoke("settings")).tavily.url === web.url);
    await saveKey(tavily, "API key", TAVILY_KEY);
    await window.click(button("Test Tavily"));
    await window.sees("990 credits left", tavily);

    assert.deepEqual([keysSentTo(model), keysSentTo(web)], [[MODEL_KEY], [TAVILY_KEY]]);
  });

  await step("a rejected plan searches nothing", async () => {
    web.received.length = 0;
    await ask();
    await window.click(button("Reject"));
    await window.sees("You rejected the plan. Nothing was searched.");
    assert.deepEqual(web.received, []);
  });

  await step("an approved plan is worked in view, and ends in a report", async () => {
    let release;
    stage.searchesHeld = new Promise((resolve) => (release = resolve));
    await ask();
    assert.deepEqual(web.received, []);
    await window.click(button("Approve"));
    await window.sees("In progress", `${labelled("Tasks")}/li[contains(., "What did the Marlow barrage cost?")]`);
    assert.equal(await window.count(`${labelled("Tasks")}/li`), 3);
    release();
    assert.match(await window.text(labelled("Report file")), /\.pdf.*0 removed · 3 sources/);
    await window.sees(BIRDS, "//article");
  });

  await step("Open PDF hands the report to the desktop", async () => {
    await window.click(button("Open PDF"));
    const path = await until("the PDF to be opened", () => stage.opened()[0]);
    const pdf = execFileSync("pdftotext", [path, "-"], { encoding: "utf8" }).replace(/\s+/g, " ");
    for (const fact of [COST, POWER, BIRDS]) assert.ok(pdf.includes(fact), `The PDF lacks "${fact}": ${pdf}`);
  });

  await step("the report is copied as Markdown in one click", async () => {
    await window.click(button("More report actions"));
    await window.click(button("Copy as Markdown"));
    await window.sees("Copied");
  });

  await step("a citation opens the stored source at its words", async () => {
    await window.click(`//article//span[.="${POWER}"]/following-sibling::span[1]/button`);
    assert.equal(await window.text(`${labelled("Stored source")}//mark`), POWER);
    assert.equal(await window.text(labelled("Stored text")), stage.pages[1].text);
  });

  await step("after a restart the report is in History", async () => {
    await stage.launch();
    await window.sees("Plan rejected", "//nav");
    await window.type(`//nav//input[@type="search"]`, "wading");
    await window.find(`//nav[not(contains(., "Plan rejected"))]`);
    await window.click(`//nav//button[@title="${QUESTION}"]`);
    await window.sees(COST, "//article");
  });

  await step("a re-run uses the keychain's keys and shows what changed", async () => {
    model.received.length = web.received.length = 0;
    stage.pages[0].text = stage.pages[0].text.replace("4.2 million", "5.1 million");
    await window.click(button("Run again"));
    await window.click(button("With the same plan"));
    await window.find(`${button("What changed")}[@aria-selected="true"]`);
    assert.match(await window.text(labelled("Changed")), /^Before.*4\.2 million.*Now.*5\.1 million/);
    await window.sees("1 change since");
    assert.deepEqual([keysSentTo(model), keysSentTo(web)], [[MODEL_KEY], [TAVILY_KEY]]);
  });

  await step("no file holds a key", () => {
    const found = spawnSync("grep", ["-rlF", "-e", MODEL_KEY, "-e", TAVILY_KEY, stage.folder], { encoding: "utf8" });
    assert.deepEqual([found.status, found.stdout], [1, ""]);
  });
});
