// What a script in the page cannot do. Every address here is the test's own server or scratch folder.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Stage } from "./support/stage.mjs";
import { button, until } from "./support/webdriver.mjs";

const stage = await Stage.start();
const { window, web } = stage;
before(() => stage.launch());
after(() => stage.end());

test("the page cannot call a plugin's command", async () => {
  for (const command of ["dialog|message", "notification|is_permission_granted", "window|title"]) {
    await assert.rejects(window.invoke(`plugin:${command}`), /not allowed/, command);
  }
});

test("the page cannot read the clipboard, where a key may lie", async () => {
  // The driver's own scripts count as the user's acts, so the page waits until that has worn off.
  await window.evaluate(() => {
    const read = () => globalThis.navigator.clipboard.readText().catch((error) => error.name);
    globalThis.setTimeout(async () => (globalThis.pasted = { outcome: await read() }), 6000);
  });
  await sleep(6500);
  const { outcome } = await until("the attempt", () => window.evaluate(() => globalThis.pasted));
  assert.equal(outcome, "NotAllowedError");
});

test("the page can have a web link opened, and no file", async () => {
  await assert.rejects(window.invoke("open_link", { url: `file://${stage.folder}/opened` }), /address_not_allowed/);
  await window.invoke("open_link", { url: `${web.url}/page` });
  await until("the link to be opened", () => stage.opened().length > 0);
  assert.deepEqual(stage.opened(), [`${web.url}/page`]);
});

test("the page cannot fetch, open a window or navigate away", async () => {
  const home = await window.send("GET", "/url");
  await assert.rejects(window.evaluate((url) => fetch(url, { mode: "no-cors" }), web.url));
  await window.evaluate((url) => void globalThis.open(url), web.url);
  await window.evaluate((url) => globalThis.location.assign(url), web.url);

  // By the time that the app has answered a click, a navigation would have reached the server.
  await window.click(button("Start with no model"));
  await window.sees("What do you want to find out?");
  assert.equal(await window.send("GET", "/url"), home);
  assert.equal((await window.send("GET", "/window/handles")).length, 1);
  assert.deepEqual(web.received, []);
});
