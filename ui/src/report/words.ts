import type { Absence, Age, Counts, Locator, SourceKind, Verdict } from "../bindings";
import { count, dotted, number } from "../words/format";
import { bilingual, names } from "../words/language";

export const t = bilingual({
  checked: [
    (value: number) => `${count(value, "claim")} checked`,
    (value: number) => count(value, "affirmation vérifiée", "affirmations vérifiées"),
  ],
  supported: [(value: number) => `${number(value)} supported`, (value: number) => count(value, "étayée")],
  partial: [(value: number) => `${number(value)} partly supported`, (value: number) => `${number(value)} en partie`],
  unjudged: [(value: number) => `${number(value)} not judged`, (value: number) => count(value, "non jugée")],
  removed: [(value: number) => `${number(value)} removed`, (value: number) => count(value, "retirée")],
  sources: [(value: number) => count(value, "source"), (value: number) => count(value, "source")],
  unread: [
    (value: number) => `${count(value, "page")} unread`,
    (value: number) => count(value, "page non lue", "pages non lues"),
  ],

  quotedBrief: [
    "This is an evidence brief. Every sentence is quoted from a source; none was written by a model.",
    "Ceci est un dossier de preuves. Chaque phrase est citée d’une source ; aucune n’a été rédigée par un modèle.",
  ],
  citation: [(source: number | string) => `Source ${source}`, (source: number | string) => `Source ${source}`],
  uncited: ["not cited in the report", "non citée dans le rapport"],
  page: [(page: number) => `page ${page}`, (page: number) => `page ${page}`],
  sheet: [(name: string) => `sheet ${name}`, (name: string) => `feuille ${name}`],
  independent: [
    (value: number) => count(value, "independent source"),
    (value: number) => count(value, "source indépendante", "sources indépendantes"),
  ],
  analysis: ["Analysis", "Analyse"],
  restsOn: ["Analysis, resting on these claims", "Analyse, fondée sur ces affirmations"],
  computed: ["Computed", "Calculé"],
  computedHow: ["Computed from the cited figures", "Calculé à partir des chiffres cités"],
  quoted: ["Quoted", "Citation"],
  repaired: ["Rewritten once", "Réécrite une fois"],
  struck: ["Struck by you", "Rayée par vous"],
  givesOrders: ["Addresses an AI assistant", "S’adresse à un assistant IA"],
  givesOrdersHint: [
    "This passage gives orders to an AI assistant. It shows what the page says, not that the thing is so.",
    "Ce passage donne des ordres à un assistant IA. Il montre ce que dit la page, non que la chose est vraie.",
  ],
  againstQuestion: ["The sources contradict the question", "Les sources contredisent la question"],
  sourcesColumn: ["Sources", "Sources"],
  published: [(date: string) => `Published ${date}`, (date: string) => `Publié le ${date}`],
  retrieved: [(date: string) => `Retrieved ${date}`, (date: string) => `Consulté le ${date}`],
  noDate: ["No publication date", "Sans date de publication"],
  excerpt: ["Excerpt only", "Extrait seulement"],
  retracted: ["Retracted", "Rétracté"],
  nothingFound: ["Nothing found", "Rien trouvé"],
  mode: ["Mode", "Mode"],
  writer: ["Writer", "Rédacteur"],
  reader: ["Reader", "Lecteur"],
  judge: ["Judge", "Juge"],
  providers: ["Searched in", "Cherché dans"],
  pagesRead: ["Pages read", "Pages lues"],
  cost: ["Cost", "Coût"],
  queries: ["Queries", "Requêtes"],

  storedSource: ["Stored source", "Source conservée"],
  storedText: ["Stored text", "Texte conservé"],
  closeSource: ["Close the source", "Fermer la source"],
  openLive: ["Open the live page", "Ouvrir la page en ligne"],
  openFile: ["Open the file", "Ouvrir le fichier"],
  sourceActions: ["Source actions", "Actions sur la source"],
  earlier: ["Show earlier text", "Afficher le texte précédent"],
  later: ["Show later text", "Afficher la suite du texte"],
  trustSite: [(site: string) => `Always prefer ${site}`, (site: string) => `Toujours préférer ${site}`],
  banSite: [(site: string) => `Never use ${site} again`, (site: string) => `Ne plus jamais utiliser ${site}`],
  trusted: [
    (site: string) => `${site} is now a trusted site`,
    (site: string) => `${site} est désormais un site de confiance`,
  ],
  banned: [(site: string) => `${site} is now a banned site`, (site: string) => `${site} est désormais un site banni`],
  banSource: ["Revise without this source…", "Réviser sans cette source…"],
  banTitle: ["Revise without this source?", "Réviser sans cette source ?"],
  banHint: [
    "What rests on it is researched and written again. The other sections stay word for word, and this report stays in History.",
    "Ce qui en dépend est recherché et rédigé de nouveau. Les autres sections restent mot pour mot, et ce rapport demeure dans l’historique.",
  ],
  revise: ["Revise", "Réviser"],

  show: ["Claims to show", "Affirmations à afficher"],
  all: [(value: number) => `All (${value})`, (value: number) => `Toutes (${value})`],
  needALook: [(value: number) => `Need a look (${value})`, (value: number) => `À examiner (${value})`],
  nothingToLookAt: ["No claim needs a look.", "Aucune affirmation n’est à examiner."],
  strikeHint: [
    "A struck claim is listed as left out, here and in exports.",
    "Une affirmation rayée figure comme écartée, ici et dans les exports.",
  ],
  strike: ["Strike", "Rayer"],
  restore: ["Restore", "Rétablir"],
  notInReport: ["Left out of the report", "Écartée du rapport"],

  changesSince: [
    (changes: number, date: string) => `${changes === 0 ? "Nothing changed" : count(changes, "change")} since ${date}`,
    (changes: number, date: string) =>
      `${changes === 0 ? "Rien n’a changé" : count(changes, "changement")} depuis le ${date}`,
  ],
  changed: ["Changed", "Modifié"],
  added: ["New", "Nouveau"],
  gone: ["Gone", "Disparu"],
  unchanged: ["Unchanged", "Inchangé"],
  before: ["Before", "Avant"],
  now: ["Now", "Maintenant"],
  notFoundAgain: [
    "Not found by this run, but the source still says it",
    "Non retrouvé cette fois, mais la source le dit toujours",
  ],
  newlyCited: ["Newly cited, but the source already said it", "Nouvellement cité, mais la source le disait déjà"],
});

export const verdictNames = names<Verdict>({
  supported: ["Supported", "Étayée"],
  partial: ["Partly supported", "En partie étayée"],
  unsupported: ["Not supported", "Non étayée"],
  contradicted: ["Contradicted", "Contredite"],
  unjudged: ["Not judged by a model", "Non jugée par un modèle"],
});

export const kindNames = names<Exclude<SourceKind, "unknown">>({
  official: ["Official", "Officiel"],
  scholarly: ["Scholarly", "Scientifique"],
  news: ["News", "Presse"],
  forum: ["Forum", "Forum"],
  own_file: ["Own file", "Votre fichier"],
});

export const ageNames = names<Age>({ old: ["Old", "Ancien"], undated: ["Undated", "Non daté"] });

export const absenceNames = names<Absence>({
  source_no_longer_says: ["The source no longer says this", "La source ne le dit plus"],
  source_not_reread: [
    "Not found, and the source could not be read again",
    "Non retrouvé, et la source n’a pas pu être relue",
  ],
});

export function locatorText(locator: Locator | null) {
  return locator && (locator.kind === "page" ? t.page(locator.number) : t.sheet(locator.name));
}

/** Quotes are not for a judge, so an evidence brief has no verdicts to count. */
export function summaryLine(counts: Counts, quoted: boolean) {
  return dotted(
    t.checked(counts.checked),
    !quoted && t.supported(counts.supported),
    counts.partial > 0 && t.partial(counts.partial),
    !quoted && counts.unjudged > 0 && t.unjudged(counts.unjudged),
    t.removed(counts.removed),
    t.sources(counts.sources),
    t.unread(counts.unread),
  );
}
