// The built UI in a real browser, under a strict content security policy, with a fake backend in place of Tauri.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { test as base, expect, type Page } from "@playwright/test";
import type * as Shapes from "../../src/bindings";
import { reportView, sourceView } from "./report";
import * as samples from "./samples";

const DIST = join(import.meta.dirname, "../../dist");
const ORIGIN = "http://127.0.0.1:1420";

type Arguments = Record<string, unknown>;
type Answer = (sent: never) => unknown;

declare global {
  interface Window {
    answer: (command: string, sent: Arguments) => Promise<{ value?: unknown; failure?: unknown }>;
    emit: (event: string, payload: unknown) => void;
  }
}

class Refusal extends Error {
  constructor(readonly failure: Shapes.Failure) {
    super(failure.message);
  }
}

export class Stage {
  settings = structuredClone(samples.settings);
  providers = [...samples.providers];
  runs: Shapes.Run[] = [];
  watches: Shapes.Watch[] = [];
  report = structuredClone(reportView);
  systemLanguage = "en";
  /** How the next sequel differs from a re-run that starts at once. */
  sequel: Partial<Shapes.Run> = {};
  /** Every command, in order. */
  readonly log: { command: string; sent: Arguments }[] = [];
  /** What the page threw or logged as an error. Any left at the end fails the test. */
  readonly errors: string[] = [];
  readonly deleted = new Set<string>();
  readonly keys = new Map<string, Shapes.KeyState>();

  readonly answers: Record<string, Answer> = {
    system_language: () => this.systemLanguage,
    settings: () => this.settings,
    save_settings: ({ settings, base }: Record<"settings" | "base", Arguments>) => {
      const changed = Object.entries(settings).filter(([name, value]) => !isDeepStrictEqual(value, base[name]));
      return (this.settings = { ...this.settings, ...Object.fromEntries(changed) });
    },
    readiness: (): Shapes.Readiness => ({
      model: this.settings.writer?.name ?? null,
      providers: this.providers.map(({ name }) => name).filter((name) => this.settings[name].enabled),
      overrides: [],
    }),
    presets: () => samples.presets,
    providers: () => this.providers,
    index_status: (): Shapes.IndexStatus => ({ done: 0, total: 0, unreadable: [] }),
    key_state: ({ url }: { url: string }) => this.keys.get(url) ?? "missing",
    save_key: ({ url }: { url: string }) => void this.keys.set(url, "in_keychain"),
    hold_key: ({ url }: { url: string }) => void this.keys.set(url, "held_until_quit"),
    find_local_servers: (): Shapes.LocalServer[] => [
      { preset: "ollama", url: "http://127.0.0.1:9/ollama", models: ["local-8b", "local-27b"] },
    ],
    list_models: () => ["large-writer", "small-reader"],
    test_model: (): Shapes.ModelTest => ({ context: 32_768, seconds: 1.2, local: false }),
    test_provider: (): Shapes.ProviderTest => ({ credits_left: 940 }),
    manual_folder: () => "/app/manual",
    ask: ({ request }: { request: Shapes.Request }) => this.add({ request, question: request.question }),
    sequel: ({ id }: { id: string }) => this.add({ parent: id, series: id, origin: "rerun", ...this.sequel }),
    decide: ({ id, decision }: { id: string; decision: Shapes.Decision }) => {
      const refused = this.change(id, {}).tasks.length > 0 ? "interrupted" : "rejected";
      this.change(id, { pending: null, new_recipients: [], status: decision.kind === "reject" ? refused : "running" });
    },
    resume: ({ id }: { id: string }) => void this.change(id, { status: "running", failure: null }),
    cancel: ({ id }: { id: string }) => void this.change(id, { status: "cancelled" }),
    run: ({ id }: { id: string }) => this.change(id, {}),
    calls: () => samples.calls,
    history: ({ filter: { text, status, limit } }: { filter: Shapes.HistoryFilter }) =>
      this.runs
        .filter(
          (run) => !this.deleted.has(run.id) && run.question.includes(text) && run.status === (status ?? run.status),
        )
        .slice(0, limit ?? undefined),
    pin: ({ id, pinned }: { id: string; pinned: boolean }) => void this.change(id, { pinned }),
    rename: ({ id, name }: { id: string; name: string }) => void this.change(id, { name }),
    delete: ({ id }: { id: string }) => void this.deleted.add(id),
    restore: ({ id }: { id: string }) => void this.deleted.delete(id),
    watches: () => this.watches,
    watch: ({ id, ...watch }: { id: string } & Pick<Shapes.Watch, "every" | "dollars">) =>
      void (this.watches = [{ ...watch, series: id, next_at: "2026-03-09T18:30:00Z" }]),
    unwatch: () => void (this.watches = []),
    report: () => this.report,
    source: () => sourceView,
    markdown: () => "# Tidal stream power",
    diagnostics: () => "Sourcier diagnostics",
    save_as: () => "/documents/Tidal.zip",
  };

  constructor(readonly page: Page) {}

  /** Loads the window. Given runs, it opens the first. */
  async open(...runs: Shapes.Run[]) {
    this.runs.unshift(...runs);
    if (this.page.url().startsWith(ORIGIN)) await this.page.evaluate(() => sessionStorage.clear());
    await this.page.goto(ORIGIN);
    await expect(this.page.getByRole("heading", { level: 1 })).toBeVisible();
    if (runs[0]) await this.page.getByTitle(runs[0].question, { exact: true }).first().dispatchEvent("click");
  }

  /** The engine moves a run on, and says so. */
  async update(id: string, ...changes: Partial<Shapes.Run>[]) {
    for (const change of changes) this.change(id, change);
    await this.emit("update", { kind: "run", run: this.change(id, {}) } satisfies Shapes.Update);
  }

  async emit(event: string, payload: unknown) {
    await this.page.evaluate(([event, payload]) => window.emit(event, payload), [event, payload] as const);
  }

  refuse(command: string, failure: Shapes.Failure) {
    this.answers[command] = () => {
      throw new Refusal(failure);
    };
  }

  /** Runs `during` while each of these commands is refused. */
  async refusing(failures: Record<string, Shapes.Failure>, during: () => Promise<void>) {
    const before = { ...this.answers };
    for (const [command, failure] of Object.entries(failures)) this.refuse(command, failure);
    await during();
    Object.assign(this.answers, before);
  }

  sent(command: string) {
    return this.log.filter((entry) => entry.command === command).map((entry) => entry.sent);
  }

  /** Waits until the last `command` was sent with these arguments, among others. */
  async received(command: string, sent: Arguments = {}) {
    await expect.poll(() => this.sent(command).at(-1)).toMatchObject(sent);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name, exact: true });
  }

  async choose(menu: string, item: string) {
    await this.button(menu).click();
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  change(id: string, change: Partial<Shapes.Run>) {
    const run = this.runs.find((other) => other.id === id);
    if (!run) throw new Refusal(samples.failure("not_found"));
    return Object.assign(run, change);
  }

  private add(change: Partial<Shapes.Run>) {
    const run = samples.run("new", change);
    this.runs = [run, ...this.runs.filter(({ id }) => id !== run.id)];
    return run;
  }
}

export const test = base.extend<{ stage: Stage }>({
  stage: async ({ page }, use) => {
    const stage = new Stage(page);
    const { errors } = stage;
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.route("**", async (route) => {
      const { origin, pathname } = new URL(route.request().url());
      if (origin !== ORIGIN) return route.abort();
      if (pathname === "/favicon.ico") return route.fulfill({ status: 204 });
      const path = join(DIST, pathname === "/" ? "index.html" : pathname);
      return route.fulfill({ path, headers: { "content-security-policy": "default-src 'self'" } });
    });
    await page.exposeFunction("answer", async (command: string, sent: Arguments) => {
      stage.log.push({ command, sent });
      try {
        return { value: (await stage.answers[command]?.(sent as never)) ?? null };
      } catch (error) {
        if (error instanceof Refusal) return { failure: error.failure };
        throw error;
      }
    });
    await page.addInitScript(standInForTauri);
    await use(stage);
    expect(errors).toEqual([]);
  },
});

/** Runs in the page, and provides what @tauri-apps/api expects of a Tauri web view. */
function standInForTauri() {
  const callbacks: ((value: unknown) => void)[] = [];
  const listeners = new Map<string, (payload: unknown) => void>();
  window.emit = (event, payload) => listeners.get(event)?.(payload);
  Object.assign(window, {
    __TAURI_INTERNALS__: {
      metadata: { currentWindow: { label: "main" }, currentWebview: { label: "main" } },
      transformCallback: (callback: (value: unknown) => void) => callbacks.push(callback) - 1,
      async invoke(command: string, sent: { event: string; handler: number; channel: { id: number } }) {
        let index = 0;
        if (command === "subscribe")
          return listeners.set("update", (message) => callbacks[sent.channel.id]?.({ index: index++, message }));
        if (command === "plugin:event|listen")
          return listeners.set(sent.event, (payload) => callbacks[sent.handler]?.({ payload }));
        const { value, failure } = await window.answer(command, sent);
        // eslint-disable-next-line @typescript-eslint/only-throw-error -- Tauri rejects with plain data.
        if (failure) throw failure;
        return value;
      },
    },
  });
}
