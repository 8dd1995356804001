// The app's real window, driven through WebKitWebDriver. Elements are found by XPath, mostly by the words on them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 90_000;
export const ENTER = "\uE007";
const SELECT_ALL = "\uE009a\uE000";

export const button = (name, within = "") => `${within}//button[normalize-space()="${name}" or @aria-label="${name}"]`;
export const labelled = (name) => `//*[@aria-label="${name}"]`;
export const field = (label, within = "") =>
  `${within}//*[@aria-label="${label}" or @id=//label[normalize-space()="${label}"]/@for]`;

/** Tries `attempt` until it gives something true. A throw counts as not yet, since the page redraws under us. */
export async function until(what, attempt, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  let cause;
  do {
    try {
      const found = await attempt();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    await sleep(100);
  } while (Date.now() < deadline);
  throw new Error(`Waited in vain for ${what}.`, { cause });
}

export class Window {
  patience = PATIENCE_MS;
  launchedAt;
  #driver;
  #address;

  /** The app inherits `env` from the driver. */
  async open(binary, env) {
    const port = await freePort();
    this.#address = `http://127.0.0.1:${port}`;
    // In a process group of its own, so that the app and its web processes can be ended with it.
    this.#driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env: { ...env, TAURI_WEBVIEW_AUTOMATION: "true" },
      stdio: ["ignore", "ignore", "inherit"],
      detached: true,
    });
    await once(this.#driver, "spawn");
    await until("WebKitWebDriver to listen", () => this.send("GET", "/status"));
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary } } };
    this.launchedAt = Date.now();
    const { sessionId } = await this.send("POST", "/session", { capabilities });
    this.#address += `/session/${sessionId}`;
    await this.find("//h1");
  }

  /** The process group of the driver, the app and its web processes. */
  get group() {
    return this.#driver.pid;
  }

  /** Ends the app with no warning, which is the hardest way to quit. */
  async kill() {
    const driver = this.#driver;
    this.#driver = undefined;
    if (driver?.pid === undefined || driver.exitCode !== null) return;
    process.kill(-driver.pid, "SIGKILL");
    await once(driver, "exit");
  }

  async send(method, path, body) {
    const response = await fetch(this.#address + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }

  /** Runs a function in the page, and awaits what it returns. */
  evaluate(work, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  /** Calls the shell as the page would. */
  async invoke(command, parameters = {}) {
    const call = (...args) =>
      globalThis.__TAURI_INTERNALS__.invoke(...args).then(
        (value) => ({ value }),
        (failure) => ({ failure }),
      );
    const { value, failure } = await this.evaluate(call, command, parameters);
    if (failure) throw new Error(JSON.stringify(failure));
    return value;
  }

  find(xpath) {
    return this.#on(xpath, (element) => element);
  }

  text(xpath) {
    return this.#on(xpath, (element) => this.send("GET", `${element}/property/textContent`));
  }

  /** Waits until the element's text holds `words`, and returns all of it. */
  sees(words, xpath = "//body") {
    return this.text(`${xpath}[contains(., "${words}")]`);
  }

  async count(xpath) {
    return (await this.send("POST", "/elements", { using: "xpath", value: xpath })).length;
  }

  click(xpath) {
    return this.#on(xpath, async (element) => {
      await this.send("POST", `${element}/click`, {});
      return true;
    });
  }

  /** Replaces what the field holds. */
  type(xpath, text) {
    return this.#on(xpath, async (element) => {
      await this.send("POST", `${element}/value`, { text: SELECT_ALL });
      await this.send("POST", `${element}/value`, { text });
      return true;
    });
  }

  async #on(xpath, act) {
    const attempt = async () => {
      const found = await this.send("POST", "/element", { using: "xpath", value: xpath });
      return act(`/element/${Object.values(found)[0]}`);
    };
    try {
      return await until(xpath, attempt, this.patience);
    } catch (error) {
      const shown = await this.evaluate("() => document.body.innerText").catch(String);
      throw new Error(`${error.message} ${error.cause?.message ?? ""}\nThe window shows:\n${shown}`, { cause: error });
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
