import type { KeyState, Limits, ProviderName } from "../bindings";
import type { SettingsTab } from "../state/navigation";
import { count, number } from "../words/format";
import { bilingual, names } from "../words/language";

export type WebProvider = Exclude<ProviderName, "folder">;
export type Role = "writer" | "reader" | "judge";

export const t = bilingual({
  savedAsYouGo: ["Changes are saved as you make them.", "Les modifications sont enregistrées au fur et à mesure."],
  overridden: [
    (variables: string) => `The environment overrides some of these settings: ${variables}.`,
    (variables: string) => `L’environnement remplace certains de ces réglages : ${variables}.`,
  ],
  models: ["Models", "Modèles"],
  searchProviders: ["Search providers", "Moteurs de recherche"],
  service: ["Service", "Service"],
  noModel: ["No model (evidence briefs only)", "Aucun modèle (dossiers de preuves seulement)"],
  sameAsWriter: ["Same as the writer", "Comme le rédacteur"],
  otherService: ["Other (OpenAI-compatible)", "Autre (compatible OpenAI)"],
  hostedSteps: [
    "Create a key in your account, paste it below, then choose a model and test it.",
    "Créez une clé dans votre compte, collez-la ci-dessous, puis choisissez un modèle et testez-le.",
  ],
  localSteps: [
    "Install the program, download a model and start its server, then choose the model and test it.",
    "Installez le logiciel, téléchargez un modèle et lancez son serveur, puis choisissez le modèle et testez-le.",
  ],
  otherSteps: [
    "Give the server’s address, which usually ends in /v1, and a key if it needs one.",
    "Indiquez l’adresse du serveur, qui finit en général par /v1, et une clé s’il en faut une.",
  ],
  getKey: ["Get a key", "Obtenir une clé"],
  getProgram: ["Get the program", "Obtenir le logiciel"],
  address: ["Address", "Adresse"],
  model: ["Model", "Modèle"],
  modelUnsaved: ["Choose a model to save this connection.", "Choisissez un modèle pour enregistrer cette connexion."],
  listModels: ["List models", "Lister les modèles"],
  availableModels: ["Available models", "Modèles disponibles"],
  findModel: ["Find or type a model’s name", "Chercher ou saisir un nom de modèle"],
  noModelsListed: ["The server lists no model.", "Le serveur ne propose aucun modèle."],
  useTyped: [(name: string) => `Use “${name}”`, (name: string) => `Utiliser « ${name} »`],
  context: ["Context size (tokens)", "Taille du contexte (jetons)"],
  askServer: ["Ask the server", "Demander au serveur"],
  test: ["Test", "Tester"],
  testOf: [(what: string) => `Test ${what}`, (what: string) => `Tester ${what}`],
  modelWorks: [
    (seconds: number, context: number) =>
      `It works: answered in ${number(seconds)} s, with a context of ${number(context)} tokens.`,
    (seconds: number, context: number) =>
      `Il fonctionne : réponse en ${number(seconds)} s, contexte de ${number(context)} jetons.`,
  ],
  staysLocal: ["Prompts stay on this computer.", "Les textes restent sur cet ordinateur."],
  providerWorks: ["It works.", "Il fonctionne."],
  creditsLeft: [
    (value: number) => `${count(value, "credit")} left.`,
    (value: number) => `Il reste ${count(value, "crédit")}.`,
  ],
  key: ["API key", "Clé d’API"],
  optionalKey: ["API key (optional)", "Clé d’API (facultative)"],
  saveKey: ["Save key", "Enregistrer la clé"],
  forgetKey: ["Forget key", "Oublier la clé"],
  holdKey: ["Hold the key until I quit", "Garder la clé jusqu’à la fermeture"],
  keyless: ["Try without a key", "Essayer sans clé"],
  keylessHint: [
    "With no key, use Tavily’s small free allowance. It may be refused at any time.",
    "Sans clé, utiliser le petit quota gratuit de Tavily. Il peut être refusé à tout moment.",
  ],

  folders: ["Folders", "Dossiers"],
  foldersHint: [
    "Kept indexed on this computer, and offered for every question. PDF, Word, Excel, CSV, HTML, Markdown and text files are read.",
    "Indexés sur cet ordinateur et proposés pour chaque question. Les fichiers PDF, Word, Excel, CSV, HTML, Markdown et texte sont lus.",
  ],
  addFolder: ["Add folder", "Ajouter un dossier"],
  unreadable: ["Files that could not be read", "Fichiers illisibles"],
  showAll: [(value: number) => `Show all ${number(value)}`, (value: number) => `Afficher les ${number(value)}`],
  trusted: ["Trusted sites", "Sites de confiance"],
  trustedHint: ["Preferred in choosing what to read.", "Préférés dans le choix des pages à lire."],
  banned: ["Banned sites", "Sites bannis"],
  bannedHint: ["Never read, and never cited.", "Jamais lus, jamais cités."],
  hosts: ["Allowed private hosts", "Hôtes privés autorisés"],
  hostsHint: [
    "Sourcier reads no page on a private network, such as your intranet, unless its host is listed here.",
    "Sourcier ne lit aucune page d’un réseau privé, comme votre intranet, si son hôte ne figure pas ici.",
  ],
  addTo: [(name: string) => `Add to ${name}`, (name: string) => `Ajouter à ${name}`],

  research: ["Research", "Recherche"],
  alwaysAsk: ["Always show the plan", "Toujours montrer le plan"],
  alwaysAskHint: [
    "Otherwise a narrow factual question starts at once.",
    "Sinon, une question factuelle simple démarre aussitôt.",
  ],
  concurrency: ["Tasks side by side", "Tâches en parallèle"],
  concurrencyHint: ["1 works them in order.", "Avec 1, elles sont traitées dans l’ordre."],
  callSeconds: ["Seconds for one model call", "Secondes par appel au modèle"],
  callSecondsHint: ["A slow local model needs more.", "Un modèle local lent en demande plus."],
  limits: ["Limits of a run", "Limites d’une recherche"],
  limitsHint: [
    "At a limit, research stops and the report is written with what was found.",
    "À une limite, la recherche s’arrête et le rapport est rédigé avec ce qui a été trouvé.",
  ],
  limit: ["Limit", "Limite"],
  none: ["None", "Aucune"],
  prices: ["Prices", "Tarifs"],
  pricesHint: [
    "Dollars for a million tokens, used when the service reports no cost. With no price, the cost shows as unknown.",
    "En dollars par million de jetons, si le service n’indique pas le coût. Sans tarif, le coût est dit inconnu.",
  ],
  input: ["Input", "Entrée"],
  output: ["Output", "Sortie"],
  addPrice: ["Add price", "Ajouter le tarif"],
  creditPrice: ["Dollars for one Tavily credit", "Dollars par crédit Tavily"],

  layout: ["Exported reports", "Rapports exportés"],
  paper: ["Paper", "Papier"],
  letter: ["US Letter", "Lettre US"],
  organisation: ["Organisation", "Organisation"],
  organisationHint: ["Printed in the title block.", "Imprimée dans le bloc de titre."],
  logo: ["Logo", "Logo"],
  logoHint: ["A PNG, JPEG or SVG file.", "Un fichier PNG, JPEG ou SVG."],
  chooseLogo: ["Choose a logo", "Choisir un logo"],
  appendix: ["Appendix of quotes", "Annexe des citations"],
  appendixHint: ["Gives the words that support each claim.", "Donne les mots qui étayent chaque affirmation."],

  window: ["Window", "Fenêtre"],
  language: ["Language", "Langue"],
  systemLanguage: ["As the system", "Celle du système"],
  help: ["Help", "Aide"],
  helpHint: [
    "Sourcier sends no telemetry. Diagnostics hold no keys and none of your research.",
    "Sourcier n’envoie aucune télémétrie. Le diagnostic ne contient ni clé ni texte de vos recherches.",
  ],
  copyDiagnostics: ["Copy diagnostics", "Copier le diagnostic"],
});

export const tabNames = names<SettingsTab>({
  integrations: ["Integrations", "Intégrations"],
  sources: ["Files and sites", "Fichiers et sites"],
  limits: ["Limits", "Limites"],
  reports: ["Reports", "Rapports"],
  general: ["General", "Général"],
});

export const roleNames = names<Role>({
  writer: ["Writer", "Rédacteur"],
  reader: ["Reader", "Lecteur"],
  judge: ["Judge", "Juge"],
});

export const roleHints = names<Role>({
  writer: ["Plans the research and writes the report.", "Établit le plan et rédige le rapport."],
  reader: ["Reads the pages. A cheaper model will do.", "Lit les pages. Un modèle moins cher suffit."],
  judge: ["Checks each claim against its passages.", "Confronte chaque affirmation à ses passages."],
});

export const providerHints = names<WebProvider>({
  tavily: [
    "Web and news search, with page extraction.",
    "Recherche sur le web et dans l’actualité, avec extraction des pages.",
  ],
  searxng: ["Web search through a server that you run.", "Recherche sur le web par un serveur que vous hébergez."],
  wikipedia: ["In the question’s language. Needs no key.", "Dans la langue de la question. Sans clé."],
  openalex: ["Scholarly papers, with retractions marked.", "Articles scientifiques, rétractations signalées."],
  arxiv: ["Preprints. Needs no key.", "Prépublications. Sans clé."],
});

/** What a source asks of those who use it. The English for arXiv is its own wording. */
export const providerCredits: Partial<Record<WebProvider, string>> = bilingual({
  wikipedia: [
    "Wikipedia’s text is by its contributors, under the CC BY-SA licence.",
    "Les textes de Wikipédia sont l’œuvre de ses contributeurs, sous licence CC BY-SA.",
  ],
  arxiv: [
    "Thank you to arXiv for use of its open access interoperability.",
    "Merci à arXiv pour l’usage de son interopérabilité en libre accès.",
  ],
});

export const providerSteps = names<WebProvider>({
  tavily: [
    "Create an account, copy its key, paste it below and test it.",
    "Créez un compte, copiez sa clé, collez-la ci-dessous et testez-la.",
  ],
  searxng: [
    "Add json to search.formats in the server’s settings.yml, then give its address.",
    "Ajoutez json à search.formats dans le fichier settings.yml du serveur, puis indiquez son adresse.",
  ],
  wikipedia: [
    "In the address, {language} stands for the question’s language.",
    "Dans l’adresse, {language} désigne la langue de la question.",
  ],
  openalex: [
    "It works with no key. A free key raises the daily allowance.",
    "Il fonctionne sans clé. Une clé gratuite relève le quota quotidien.",
  ],
  arxiv: ["Searches are spaced out, as arXiv asks.", "Les requêtes sont espacées, comme arXiv le demande."],
});

export const keyStateNames = names<KeyState>({
  missing: ["It will be kept in this computer’s keychain.", "Elle sera conservée dans le trousseau de cet ordinateur."],
  in_keychain: ["A key is saved in the keychain.", "Une clé est enregistrée dans le trousseau."],
  held_until_quit: ["A key is held until Sourcier quits.", "Une clé est gardée jusqu’à la fermeture de Sourcier."],
});

export const limitNames = names<keyof Limits>({
  min_tasks: ["Fewest tasks in a plan", "Tâches d’un plan, au moins"],
  max_tasks: ["Most tasks in a plan", "Tâches d’un plan, au plus"],
  searches_per_task: ["Searches for each task", "Requêtes par tâche"],
  extractions_per_task: ["Extractions for each task", "Extractions par tâche"],
  calls: ["Searches and extractions in all", "Requêtes et extractions en tout"],
  steps: ["Reasoning steps", "Étapes de raisonnement"],
  writing_calls: ["Writing and checking calls", "Appels de rédaction et de vérification"],
  seconds: ["Minutes", "Minutes"],
  min_words: ["Fewest words", "Mots, au moins"],
  max_words: ["Most words", "Mots, au plus"],
  tokens: ["Tokens", "Jetons"],
  dollars: ["Spending cap ($)", "Plafond de dépense ($)"],
});
