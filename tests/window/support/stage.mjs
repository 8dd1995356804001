// A scratch home, a scripted model and a small web on loopback, and the window. Its twin is tests/support/stage.rs.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Asked, closest } from "./script.mjs";
import { Window } from "./webdriver.mjs";

/** No key, proxy or language of this machine's reaches the app. */
const INHERITED = /^(DISPLAY|XAUTHORITY|GDK_BACKEND|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|WEBKIT_.*)$/;

export class Stage {
  folder = mkdtempSync(join(tmpdir(), "sourcier-window-"));
  home = join(this.folder, "sourcier");
  window = new Window();
  /** Each has a `title` and a `text`. */
  pages = [];
  answer = (asked) => asked.competentAnswer();
  /** Searches are answered once this has settled. */
  searchesHeld = Promise.resolve();

  static async start() {
    assert.ok(process.env.SOURCIER_APP, "SOURCIER_APP names the app's binary. scripts/test sets it.");
    const stage = new Stage();
    stage.model = await serve((request) => stage.#serveModel(request));
    stage.web = await serve((request) => stage.#serveTavily(request));
    mkdirSync(join(stage.folder, "bin"));
    const recorder = '#!/bin/sh\nprintf "%s\\n" "$1" >>"$HOME/opened"\n';
    writeFileSync(join(stage.folder, "bin", "xdg-open"), recorder, { mode: 0o755 });
    writeFileSync(join(stage.folder, "opened"), "");
    return stage;
  }

  /** Starts the app, in place of the one that is running. */
  async launch(variables = {}) {
    await this.window.kill();
    await this.window.open(process.env.SOURCIER_APP, {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      PATH: `${join(this.folder, "bin")}:${process.env.PATH}`,
      HOME: this.folder,
      LANG: "C.UTF-8",
      NO_AT_BRIDGE: "1",
      SOURCIER_HOME: this.home,
      SOURCIER_LOCAL_SERVERS: "none",
      ...variables,
    });
  }

  async end() {
    await this.window.kill();
    for (const { server } of [this.model, this.web]) server.close().closeAllConnections();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** What the app has asked the desktop to open. */
  opened() {
    return readFileSync(join(this.folder, "opened"), "utf8").split("\n").filter(Boolean);
  }

  async #serveModel({ path, body }) {
    if (path === "/v1/models") return { data: [{ id: "scripted", context_length: 16000 }] };
    if (path !== "/v1/chat/completions") return undefined;
    const asked = new Asked(body);
    const content = JSON.stringify(await this.answer(asked));
    const usage = { prompt_tokens: asked.prompt.length >> 2, completion_tokens: content.length >> 2 };
    return { choices: [{ message: { content }, finish_reason: "stop" }], usage };
  }

  async #serveTavily({ path, body }) {
    const pages = this.pages.map((page, number) => ({ url: `${this.web.url}/page/${number}`, ...page }));
    if (path === "/usage") return { key: { usage: 10, limit: 1000 }, account: { plan_usage: 10, plan_limit: 1000 } };
    if (path === "/search") {
      await this.searchesHeld;
      const found = closest(body.query, pages);
      return { results: found.map(({ text, ...page }) => ({ ...page, content: text.slice(0, 80) })) };
    }
    if (path !== "/extract") return undefined;
    const wanted = pages.filter(({ url }) => body.urls.includes(url));
    return { results: wanted.map(({ url, text }) => ({ url, raw_content: text })), failed_results: [] };
  }
}

/** A JSON server that records its requests. Where `reply` gives nothing, it answers 404. */
async function serve(reply) {
  const received = [];
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse((await text(incoming)) || "null");
    const request = { path: incoming.url, key: incoming.headers.authorization?.replace("Bearer ", ""), body };
    received.push(request);
    const answer = await reply(request);
    response.writeHead(answer ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(answer ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, received, url: `http://127.0.0.1:${server.address().port}` };
}
