import { expect } from "@playwright/test";
import {
  QUESTION,
  approval,
  calls,
  cards,
  clarifying,
  done,
  failure,
  planned,
  researching,
  run,
  usage,
} from "./support/samples";
import { test } from "./support/stage";

test("a question goes through clarifying, the plan and its tasks to a PDF", async ({ stage, page }) => {
  await stage.open();
  await expect(page.getByRole("textbox", { name: "Question" })).toBeFocused();
  await page.keyboard.insertText(QUESTION);
  await page.keyboard.press("Enter");
  await stage.received("ask", {
    request: { question: QUESTION, mode: "standard", providers: null, paths: [], approved: false },
  });

  await stage.update("new", clarifying);
  await stage.button("Europe").click();
  await stage.button("Continue").click();
  await stage.received("decide", { id: "new", decision: { kind: "answer", answers: ["Europe", ""] } });

  await stage.update("new", approval);
  const dialog = page.getByRole("dialog", { name: "Proceed with this plan?" });
  await expect(dialog).toContainText("Text from your own files will be sent to OpenAI.");
  await expect(dialog).toContainText("Cost: unknown");
  await stage.button("Approve").click();
  await stage.received("decide", { decision: { kind: "approve", tasks: planned } });

  await stage.update("new", researching);
  await expect(page.getByRole("list", { name: "Tasks" })).toContainText("tidal array auction results 2025");
  await expect(page.getByRole("log")).toContainText("In progress: How much capacity");
  await stage.button("Cancel task 2").click();
  await stage.received("cancel_task", { id: "new", task: 2 });
  await stage.button("Write now with what you have").click();
  await stage.received("write_now", { id: "new" });

  await stage.update("new", done);
  await expect(page.getByRole("article")).toContainText("Key points");
  await stage.button("Open PDF").click();
  await stage.received("open_pdf", { id: "new" });
});

test("an edited plan loses stale searches and dependencies, and survives closing its dialog", async ({
  stage,
  page,
}) => {
  await stage.open(run("a", approval));
  await page.getByRole("textbox", { name: "Task 2" }).fill("Who is building it?");
  await stage.button("Remove task 1").click();
  await stage.button("Move task 3 up").click();
  await stage.button("Add a task").click();
  await page.keyboard.insertText("What are the risks?");
  await stage.button("Add a task").click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(stage.sent("decide")).toEqual([]);

  await stage.button("Review the plan").click();
  await page.keyboard.press("Escape");
  await expect(stage.button("Review the plan")).toBeFocused();
  await page.keyboard.press("Enter");
  await stage.button("Approve").click();
  const tasks = [
    { id: 2, title: "Who is building it?", query: "", terms: [] },
    { id: 4, query: "query 4", after: [2] },
    { id: 3, query: "query 3", reads: "files" },
    { id: 5, title: "What are the risks?", query: "", reads: "web" },
  ];
  await stage.received("decide", { decision: { kind: "approve", tasks } });
});

test("a plan can be sent back with a comment, or rejected", async ({ stage, page }) => {
  await stage.open(run("a", approval));
  await stage.button("Ask for a new plan").click();
  await page.keyboard.insertText("Add Asia");
  await page.keyboard.press("Enter");
  await stage.received("decide", { decision: { kind: "replan", comment: "Add Asia" } });
  await expect(page.getByRole("dialog")).toBeHidden();
  await stage.update("a", approval);
  await stage.button("Reject").click();
  await expect(page.getByText("Nothing was searched.")).toBeVisible();
});

test("a half-typed question keeps its options and dropped files across a reload", async ({ stage, page }) => {
  await stage.open();
  await page.getByRole("textbox", { name: "Question" }).fill("Half a question");
  await page.getByRole("radio", { name: "Deep" }).check();
  await stage.button("Wikipedia").click();
  await stage.button("Energy notes").click();
  await stage.button("Options").click();
  await page.getByLabel("Period").selectOption("week");
  await page.getByLabel("Not these sites").fill("a.example, b.example;");
  await stage.emit("tauri://drag-drop", { paths: ["/documents/survey.pdf"], position: { x: 0, y: 0 } });
  await page.reload();
  await stage.button("Research").dblclick();
  await stage.received("ask", {
    request: {
      question: "Half a question",
      mode: "deep",
      providers: ["tavily", "folder"],
      paths: ["/documents/Energy notes", "/documents/survey.pdf"],
      search: { period: "week", blocked_domains: ["a.example", "b.example"] },
    },
  });
  expect(stage.sent("ask")).toHaveLength(1);
});

test("with nowhere to search, one click opens the settings and the question is kept", async ({ stage, page }) => {
  stage.refuse("ask", failure("no_provider"));
  await stage.open();
  await page.getByRole("textbox", { name: "Question" }).fill(QUESTION);
  await stage.button("Research").click();
  await stage.button("Open Integrations").click();
  await expect(page.getByRole("group", { name: "Tavily" })).toBeVisible();
  await stage.emit("menu", "new-question");
  await expect(page.getByRole("textbox", { name: "Question" })).toHaveValue(QUESTION);
});

test("the mend for a provider's refused key leads to that provider's key", async ({ stage, page }) => {
  await stage.open(run("a", researching, { status: "interrupted", failure: failure("key_rejected", "Tavily") }));
  await stage.button("Open Integrations").click();
  const key = page.getByRole("group", { name: "Tavily" }).getByLabel("API key");
  await expect(key).toBeFocused();
  await expect(key).toBeInViewport();
});

test("a run stopped by a refused key names the service, and resumes", async ({ stage, page }) => {
  await stage.open(run("a", researching, { status: "interrupted", failure: failure("key_rejected", "Tavily") }));
  await expect(page.getByRole("alert")).toContainText("Tavily: The key was refused");
  await stage.button("Resume").click();
  await stage.button("Cancel run").click();
  await stage.received("resume", { id: "a" });
});

test("a run worked by another process is polled while it runs, and then the window is idle", async ({
  stage,
  page,
}) => {
  await page.clock.install();
  await stage.open(run("a", researching));
  await expect(page.getByRole("group", { name: "Usage" })).toContainText("14 / 60");
  await page.clock.runFor(20_000);
  await expect(page.getByRole("group", { name: "Usage" })).toContainText(/1:[45]\d \/ 25:00/);
  stage.change("a", done);
  await page.clock.runFor(2500);
  await expect(page.getByRole("article")).toBeVisible();

  await page.clock.runFor(1000);
  await stage.tab("Tasks").click();
  const commands = stage.log.length;
  await page.clock.runFor(60_000);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  expect(stage.log.slice(commands)).toEqual([]);
});

test("a burst of updates is drawn a few times, and ends on the last", async ({ stage, page }) => {
  await stage.open(run("a", researching));
  await expect(stage.button("Cancel task 2")).toBeVisible();
  const last = stage.change("a", { tasks: cards("done", "done", "done", "in_progress") });
  const redraws = await page.evaluate(async (run) => {
    let redraws = 0;
    new MutationObserver(() => redraws++).observe(document.body, { subtree: true, characterData: true });
    for (let steps = 1; steps <= 500; steps++) {
      window.emit("update", { kind: "run", run: { ...run, usage: { ...run.usage, steps } } });
      await Promise.resolve();
    }
    await new Promise((resolve) => setTimeout(resolve, 300));
    return redraws;
  }, last);
  expect(redraws).toBeLessThan(5);
  await expect(stage.button("Cancel task 2")).toBeHidden();
});

test("a follow-up that the stored sources cannot answer offers new research", async ({ stage, page }) => {
  await stage.open(run("a", done));
  await page.getByLabel("Follow-up question").fill("And wave power?");
  await stage.button("Ask").click();
  await stage.received("sequel", { id: "a", sequel: { kind: "follow_up", question: "And wave power?" } });
  await stage.update("new", {
    origin: "follow_up",
    question: "And wave power?",
    status: "failed",
    failure: failure("no_evidence"),
  });
  await stage.button("Start new research").click();
  await stage.received("ask", { request: { question: "And wave power?" } });
});

test("each attempt has its line, and what a failed one cost is a ceiling", async ({ stage, page }) => {
  stage.answers.calls = () => calls.slice(1);
  await stage.open(run("a", done));
  await stage.tab("Calls").click();
  const lines = page.locator(".calls > li");
  await expect(lines).toHaveText([
    /Task 1 0\.9 s\$0\.008$/,
    /Task 1 No answer came in time.*at most \$0\.0012$/,
    /Attempt 2 Too many requests0\.2 s\$0\.00$/,
    /Attempt 3 The call was stopped before its answer.*at most \$0\.04$/,
  ]);
  await expect(page.getByRole("definition").last()).toHaveText(/^3 calls.*at most \$0\.04$/);
  await lines.last().getByRole("button").click();
  await expect(page.locator(".call-detail")).toContainText("You cancelled before the answer came.");
});

test("the list of calls is loaded once for a burst of updates, and not at all while none come", async ({
  stage,
  page,
}) => {
  await page.clock.install();
  await stage.open(run("a", researching));
  await stage.tab("Calls").click();
  await expect(page.locator(".calls > li")).toHaveCount(calls.length);
  await page.clock.pauseAt(Date.now() + 600_000);
  stage.answers.calls = () => [...calls, ...calls];
  for (let made = 1; made <= 10; made++) {
    await stage.update("a", { usage: { ...usage, model_calls: usage.model_calls + made } });
    await page.clock.runFor(100);
  }
  await page.clock.runFor(10_000);
  await expect(page.locator(".calls > li")).toHaveCount(2 * calls.length);
  expect(stage.sent("calls")).toHaveLength(2);
});
