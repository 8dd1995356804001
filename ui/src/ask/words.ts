import { count, number } from "../words/format";
import { bilingual } from "../words/language";

export const MANUAL_QUESTION = "How does Sourcier check that a claim is supported by its sources?";

export const t = bilingual({
  heading: ["What do you want to find out?", "Que voulez-vous savoir ?"],
  promise: [
    "Every statement in the report leads to the words that support it.",
    "Chaque affirmation du rapport renvoie aux mots qui l’étayent.",
  ],
  question: ["Question", "Question"],
  placeholder: [
    "Ask a question. You can paste addresses, or drop files here.",
    "Posez une question. Vous pouvez coller des adresses ou déposer des fichiers.",
  ],
  research: ["Research", "Rechercher"],
  mode: ["Mode", "Mode"],
  modeSummary: [
    (model: string, least: number, most: number, minutes: number) =>
      `${model} will write ${number(least)} to ${number(most)} words, in at most ${count(minutes, "minute")}.`,
    (model: string, least: number, most: number, minutes: number) =>
      `${model} rédigera ${number(least)} à ${number(most)} mots, en ${count(minutes, "minute")} au plus.`,
  ],
  noModel: [
    "No model is connected, so you will get an evidence brief: the best passages, quoted and cited.",
    "Aucun modèle n’est connecté : vous obtiendrez un dossier de preuves, fait des meilleurs passages, cités et sourcés.",
  ],
  briefChosen: [
    "You will get an evidence brief: the best passages, quoted and cited.",
    "Vous obtiendrez un dossier de preuves, fait des meilleurs passages, cités et sourcés.",
  ],
  connectModel: ["Connect a model", "Connecter un modèle"],
  options: ["Options", "Options"],
  topic: ["Topic", "Sujet"],
  general: ["General", "Général"],
  news: ["News", "Actualité"],
  period: ["Period", "Période"],
  anyTime: ["Any time", "Toutes dates"],
  depth: ["Search depth", "Profondeur"],
  basic: ["Basic", "Simple"],
  advanced: ["Advanced", "Avancée"],
  language: ["Report language", "Langue du rapport"],
  asQuestion: ["As the question", "Celle de la question"],
  allowed: ["Only these sites", "Seulement ces sites"],
  blocked: ["Not these sites", "Sauf ces sites"],
  briefOnly: ["Evidence brief only", "Dossier de preuves seulement"],
  briefOnlyHint: ["Quote the best passages, and use no model.", "Citer les meilleurs passages, sans aucun modèle."],
  searchIn: ["Search in", "Chercher dans"],
  addFolder: ["Add folder", "Ajouter un dossier"],
  addFiles: ["Add files", "Ajouter des fichiers"],
  waysToStart: ["Ways to start", "Pour commencer"],
  tryManual: ["Try it on the manual", "Essayer sur le manuel"],
  tryManualHint: [
    "Ask Sourcier’s own manual how it checks claims. No search leaves this computer.",
    "Demandez au manuel (en anglais) comment Sourcier vérifie. Aucune recherche sur le web.",
  ],
  // The French names the manual's language, so that the model plans its search in English.
  manualQuestion: [
    MANUAL_QUESTION,
    "D’après son manuel en anglais, comment Sourcier vérifie-t-il qu’une affirmation est étayée par ses sources ?",
  ],
  tryKeyless: ["Search the web with no key", "Chercher sur le web sans clé"],
  tryKeylessHint: [
    "Use Tavily’s small free allowance. Your queries go to Tavily.",
    "Utilisez le petit quota gratuit de Tavily, qui recevra vos requêtes.",
  ],
  connectProvider: ["Connect a search provider", "Connecter un moteur"],
  connectProviderHint: [
    "Tavily, SearXNG, Wikipedia, OpenAlex or arXiv.",
    "Tavily, SearXNG, Wikipédia, OpenAlex ou arXiv.",
  ],
});
