import assert from "node:assert/strict";
import { test } from "node:test";
import { Stage } from "./support/stage.mjs";
import { button, field, labelled } from "./support/webdriver.mjs";

test("with no model and no key, two clicks give a report on the manual", async (t) => {
  const stage = await Stage.start();
  t.after(() => stage.end());
  const { window } = stage;
  await stage.launch();

  await window.click(button("Start with no model"));
  await window.click(button("Try it on the manual"));
  assert.match(await window.text(`${labelled("Report file")} | //main//*[@role="alert"]`), /evidence brief is ready/);

  const quote = await window.text("//article//q");
  await window.click("//article//q/../following-sibling::span[1]/button");
  assert.equal(await window.text(`${labelled("Stored source")}//mark`), quote);
});

test("with no keychain, a key can be held until the app quits", async (t) => {
  const stage = await Stage.start();
  t.after(() => stage.end());
  const { window, model } = stage;
  const noBus = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${stage.folder}/no-bus` };
  await stage.launch(noBus);

  await window.click(`//option[@value="other"]`);
  await window.type(field("Address"), `${model.url}/v1`);
  await window.type(field("API key (optional)"), "sk-held-key");
  await window.click(button("Connect"));
  await window.sees("This computer has no keychain");
  await window.click(button("Hold the key until I quit"));
  await window.click(button("scripted"));
  await window.sees("What do you want to find out?");
  assert.equal(model.received.at(-1).key, "sk-held-key");

  await stage.launch(noBus);
  assert.equal(await window.invoke("key_state", { url: `${model.url}/v1` }), "missing");
});
