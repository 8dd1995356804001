// What the engine writes in English reaches a French window in French.

import { expect } from "@playwright/test";
import { messages } from "../src/words/engine/messages";
import { phrases } from "../src/words/engine/phrases";
import { reasons } from "../src/words/engine/reasons";
import { HOLE, messageParts, messageText, reasonText, serviceName } from "../src/words/engine/translate";
import { language } from "../src/words/language";
import { rustLiterals } from "./support/rust";
import { attachment, done, failure, run } from "./support/samples";
import { test } from "./support/stage";

const catalogue = Object.entries({ ...messages, ...phrases, ...reasons });
const withPlainHoles = (key: string) => key.replace(new RegExp(HOLE, "g"), "{}");
const withPlainSpaces = (text: string) => text.replace(/\s/g, " ");

/** The keys that a literal may have: a hole at either end may only join it to another sentence. */
function keysFor(literal: string) {
  return [literal.trim(), literal.replace(/^\{\} /, ""), literal.replace(/ ?\{\}$/, "")];
}

test.describe("the catalogue", () => {
  test.beforeAll(() => language.set("fr"));
  test.afterAll(() => language.set("en"));

  test("every key is still written in the Rust source", () => {
    const written = new Set(rustLiterals().flatMap(({ text }) => keysFor(text)));
    const stale = catalogue.map(([key]) => key).filter((key) => !written.has(withPlainHoles(key)));
    expect(stale, "Reword these in src/words/engine as they now are in Rust.").toEqual([]);
  });

  test("every failure that is not a diagnostic has a key", () => {
    const opensMessage =
      /(Failure::invalid\(|Failure::new\((?!Cause::(Storage|Internal))[\w:]+,|\(Cause::(?!Storage|Internal)\w+,|letmessage=|require\([^;]*,|unsupported\(&?|check_(size|count)\()(format!\()?$/;
    const failures = rustLiterals().filter(({ text, after }) => opensMessage.test(after) && /[a-z]/.test(text));
    expect(failures.length).toBeGreaterThan(100);
    const keys = new Set(catalogue.map(([key]) => withPlainHoles(key)));
    const lacking = failures.map(({ text }) => text).filter((text) => !keysFor(text).some((key) => keys.has(key)));
    expect(lacking, "Give these their French in src/words/engine.").toEqual([]);
  });

  test("the French has the holes of its key, and French spaces", () => {
    const holesOf = (text: string) => text.split(HOLE).filter((piece) => HOLE.test(piece));
    for (const [key, french] of catalogue) {
      expect(holesOf(french), key).toEqual(holesOf(key));
      expect(french).not.toMatch(/ [:;?!»]|« |['"]/);
    }
  });

  test("no key takes another's message", () => {
    const samples: Record<string, [english: string, french: string]> = {
      "{}": ["x.y", "x.y"],
      "{number}": ["12", "12"],
      "{quotes}": ['"tides"', "« tides »"],
      "{phrase}": ["The text", "Le texte"],
      "{words}": ["oops", "oops"],
    };
    const fill = (text: string, side: 0 | 1) =>
      text.replace(new RegExp(HOLE, "g"), (hole) => samples[hole]?.[side] ?? hole);
    for (const [key, french] of Object.entries(messages)) expect(messageText(fill(key, 0))).toBe(fill(french, 1));
  });

  test("a message is translated sentence by sentence, and a service's own words are marked", () => {
    const message =
      'No evidence was found, so there is no report. Searched: "U.S. tides", "tidal cost". ' +
      "Tavily: The pay-as-you-go limit is reached. The request was refused (HTTP 433). Upgrade your plan. " +
      "Research stopped when the time limit was reached.";
    expect(withPlainSpaces(messageText(message))).toBe(
      "Aucune preuve n’a été trouvée : il n’y a donc pas de rapport. Requêtes : « U.S. tides », « tidal cost ». " +
        "Tavily : Le plafond de paiement à l’usage est atteint. La requête a été rejetée (HTTP 433). Upgrade your plan. " +
        "La recherche s’est arrêtée quand la limite de temps a été atteinte.",
    );
    expect(messageParts(message).filter(({ english }) => english)).toEqual([
      { text: "Upgrade your plan. ", english: true },
    ]);
  });

  test("paths, counts and the system's errors keep their values", () => {
    const translated = [
      "/notes/Q1. Costs.pdf: No such file or directory (os error 2)",
      "C:\\notes: The system cannot find the path specified. (os error 3)",
      "The file is over the limit of 5000 pages.",
      "Content of type font/woff cannot be read. Sourcier reads PDF, DOCX, XLSX, CSV, HTML, Markdown and text.",
      "Could not connect to http://127.0.0.1:9: Connection refused (os error 111).",
      "Not known: at all. Nor this.",
      "",
    ].map((message) => withPlainSpaces(messageText(message)));
    expect(translated).toEqual([
      "/notes/Q1. Costs.pdf : Fichier ou dossier introuvable",
      "C:\\notes : Dossier introuvable",
      "Le fichier dépasse la limite de 5 000 pages.",
      "Contenu de type font/woff : lecture impossible. Sourcier lit les formats PDF, DOCX, XLSX, CSV, HTML, Markdown et texte.",
      "Connexion impossible avec http://127.0.0.1:9 : connexion refusée.",
      "Not known: at all. Nor this.",
      "",
    ]);
  });

  test("a service keeps its name, unless it has a French one", () => {
    expect(["Own files", "Tavily", "127.0.0.1:9"].map(serviceName)).toEqual(["Vos fichiers", "Tavily", "127.0.0.1:9"]);
  });

  test("code's reason is translated, and a judge's is left alone", () => {
    expect(reasonText("It brings in Acme Inc., 12%.")).toBe(
      "La phrase introduit des éléments nouveaux : Acme Inc., 12%.",
    );
    expect(reasonText("The passage says so. It is no transition.")).toBe("The passage says so. It is no transition.");
  });
});

test("a French window names the missing font, and says why a claim was left out", async ({ stage, page }) => {
  stage.systemLanguage = "fr";
  for (const claim of stage.report.report.unconfirmed) claim.reason = "Not in the cited passages: 11%.";
  const message =
    "No font on this computer has this report's letters. Install the font Noto Sans Thai (fonts-noto-core on Debian and Ubuntu).";
  const missing = failure("missing_font", null, message);
  await stage.open(run("a", done, { attachment: { ...attachment, pages: null, failure: missing } }));
  await expect(page.getByRole("alert")).toContainText(
    "Installez la police Noto Sans Thai (fonts-noto-core sous Debian et Ubuntu).",
  );
  await expect(page.getByRole("alert").locator("[lang=en]")).toHaveCount(0);
  const reason = page.getByText("Ne figure pas dans les passages cités : 11%.").first();
  await expect(reason).toBeVisible();
  await stage.tab("Preuves").click();
  await expect(reason).toBeVisible();
});

test("a French window says why a setting was refused, and marks what it cannot translate", async ({ stage, page }) => {
  stage.systemLanguage = "fr";
  await stage.open();
  await stage.button("Réglages").click();
  const tavily = page.getByRole("group", { name: "Tavily" });
  const message = 'Tavily needs an address that starts with http:// or https://, not "nowhere".';
  stage.refuse("save_settings", failure("invalid_input", null, message));
  await tavily.getByLabel("Adresse").fill("nowhere");
  await page.keyboard.press("Enter");
  await expect(tavily.getByRole("alert")).toContainText(
    "Tavily demande une adresse qui commence par http:// ou https://, et non « nowhere ».",
  );

  stage.refuse("test_provider", failure("not_found", "Tavily", "Nothing is at this address (HTTP 404). No route."));
  await stage.button("Tester Tavily").click();
  const detail = tavily.locator(".failure-detail");
  await expect(detail).toHaveText("Il n’y a rien à cette adresse (HTTP 404). No route.");
  await expect(detail.locator("[lang=en]")).toHaveText("No route.");
});
