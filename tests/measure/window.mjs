// The real window: how soon it is usable, what it uses when idle, and its frames under load. Linux only.

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { plan } from "../window/support/script.mjs";
import { Stage } from "../window/support/stage.mjs";
import { button, ENTER, field, labelled, until } from "../window/support/webdriver.mjs";

const LAUNCHES = 7;
const IDLE_SECONDS = 20;
const PAGE_CHARACTERS = 3000;
const COST = "The Marlow barrage cost 4.2 million pounds to build.";
const TOPICS = "turbines sluices mudflats herons dredging tariffs cables salmon ferries lockgates marshes permits";

const stage = await Stage.start();
const { window } = stage;
const variables = {
  SOURCIER_MODEL_URL: `${stage.model.url}/v1`,
  SOURCIER_MODEL: "scripted",
  SOURCIER_TAVILY_URL: stage.web.url,
  TAVILY_API_KEY: "tvly-measure",
};

try {
  await launches();
  await idle("The question page, idle");
  await researchLongSource();
  await openLongSource();
  await frames("Scrolling the pages around a quote", () => sleep(3000));
  await showAllOfIt();
  await frames("Scrolling with all 200 pages laid out", () => sleep(5000));
  await frames("The same, during a Deep run", async () => ended(await startDeepRun()));
  await idle("With that source open, idle");
  await window.click(button("Close the source"));
  await frames("A Deep run's own card", async () => {
    const id = await startDeepRun();
    await window.click(`(//nav//button[@title="Survey the estuary."])[1]`);
    await ended(id);
  });
} finally {
  await stage.end();
}

async function launches() {
  const seconds = [];
  for (let count = 0; count < LAUNCHES; count++) {
    await stage.launch(variables);
    await window.find(count === 0 ? button("Continue") : field("Question"));
    seconds.push((Date.now() - window.launchedAt) / 1000);
    if (count === 0) await window.click(button("Continue"));
    await window.find(field("Question"));
  }
  const [first, ...later] = seconds;
  console.log(`Launch to a usable page: ${first} s the first time, then a median of ${percentile(later, 0.5)} s`);
}

async function idle(name) {
  await sleep(12_000);
  const before = usage();
  await sleep(IDLE_SECONDS * 1000);
  const { cpuSeconds, megabytes, count } = usage();
  const share = (100 * (cpuSeconds - before.cpuSeconds)) / IDLE_SECONDS;
  console.log(`${name}: ${share.toFixed(2)}% of a core, ${megabytes.toFixed(0)} MB in ${count} processes`);
}

/** The app and its web processes. Memory is proportional, so that the libraries that they share count once. */
function usage() {
  const total = { cpuSeconds: 0, megabytes: 0, count: 0 };
  for (const id of readdirSync("/proc").filter((name) => /^\d+$/.test(name) && Number(name) !== window.group)) {
    const fields = readProcess(id, "stat").split(") ").at(-1).split(" ");
    if (Number(fields[2]) !== window.group) continue;
    total.cpuSeconds += (Number(fields[11]) + Number(fields[12])) / 100;
    total.megabytes += Number(readProcess(id, "smaps_rollup").match(/^Pss: +(\d+)/m)?.[1] ?? 0) / 1024;
    total.count += 1;
  }
  return total;
}

function readProcess(id, file) {
  try {
    return readFileSync(`/proc/${id}/${file}`, "utf8");
  } catch {
    // It has ended since it was listed.
    return "";
  }
}

async function researchLongSource() {
  const entry = (number) => `Entry ${number} of the ledger lists stone, timber and wages. `.repeat(8);
  const entries = Array.from({ length: (200 * PAGE_CHARACTERS) / 480 }, (_, number) => entry(number));
  entries.splice(entries.length / 2, 0, COST);
  stage.pages = [{ title: "Accounts", text: entries.join("\n\n") }];
  await window.type(field("Question"), "What did the Marlow barrage cost?" + ENTER);
}

async function openLongSource() {
  await window.click(`//article//span[.="${COST}"]/following-sibling::span[1]/button`);
  await window.find(labelled("Stored text"));
}

async function showAllOfIt() {
  for (const more of [button("Show earlier text"), button("Show later text")]) {
    while (await window.count(more)) await window.click(more);
  }
}

/** Twelve tasks that always want another round, from a model that answers in half a second. */
async function startDeepRun() {
  const titles = TOPICS.split(" ").map((topic) => `How have the ${topic} changed?`);
  const publish = (title) => {
    for (let count = 0; count < 5; count++) {
      const number = stage.pages.length;
      const text = `Survey ${number} of the ${title.split(" ")[3]} counted ${number + 11} changes that year.`;
      stage.pages.unshift({ url: `${stage.web.url}/survey/${number}`, title: `Survey ${number}`, text });
    }
    return `${title} ${stage.pages.length}`;
  };
  stage.pages = [];
  titles.forEach(publish);
  stage.answer = async (asked) => {
    await sleep(500);
    if (asked.name === "plan") return plan(titles);
    const more = asked.name === "read" && { enough: false, next_query: publish(asked.line("Sub-question: ")) };
    return { ...asked.competentAnswer(), ...more };
  };
  const request = { question: "Survey the estuary.", mode: "deep", approved: true };
  return (await window.invoke("ask", { request })).id;
}

async function ended(id) {
  const isOver = async () => {
    await sleep(900);
    const run = await window.invoke("run", { id });
    return run.status !== "running" && run;
  };
  const { status, usage } = await until("the run to end", isOver);
  if (status !== "done") throw new Error(`The run ended as ${status}.`);
  return `${usage.model_calls + usage.searches + usage.extractions} calls in ${usage.seconds.toFixed(0)} s`;
}

/** The time between frames while `work` lasts. A source that is open is scrolled all the while. */
async function frames(name, work) {
  await window.evaluate(() => {
    const times = (globalThis.frameTimes = []);
    const draw = (time) => {
      times.push(time);
      globalThis.document.querySelector(".source-text")?.scrollBy(0, 20);
      if (globalThis.frameTimes === times) globalThis.requestAnimationFrame(draw);
    };
    globalThis.requestAnimationFrame(draw);
  });
  const note = await work();
  const times = await window.evaluate(() => [globalThis.frameTimes, delete globalThis.frameTimes][0]);
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  const [median, slow, worst] = [0.5, 0.95, 1].map((share) => percentile(gaps, share).toFixed(0));
  console.log(`${name}${note ? ` (${note})` : ""}: frames of ${median} ms, 95% within ${slow} ms, worst ${worst} ms`);
}

function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}
