import type { CallKind, Disclosed, Format, Interval, Phase, Scope } from "../bindings";
import { count, number } from "../words/format";
import { bilingual, names } from "../words/language";

export const t = bilingual({
  views: ["Views of this run", "Vues de cette recherche"],
  moreActions: ["More actions", "Autres actions"],
  evidenceBrief: ["Evidence brief", "Dossier de preuves"],
  openParent: ["Open the earlier run", "Ouvrir la recherche précédente"],
  runAgain: ["Run again", "Relancer"],
  samePlan: ["With the same plan", "Avec le même plan"],
  editedPlan: ["Edit the plan first…", "Modifier d’abord le plan…"],
  editQuestion: ["Edit the question", "Modifier la question"],
  cancelRun: ["Cancel run", "Annuler la recherche"],
  writeNow: ["Write now with what you have", "Rédiger avec ce qui est déjà trouvé"],
  resume: ["Resume", "Reprendre"],
  interrupted: [
    "This run was interrupted. Nothing that it found is lost, and it can go on from where it stopped.",
    "Cette recherche a été interrompue. Rien n’est perdu : elle peut reprendre là où elle s’est arrêtée.",
  ],
  rejected: ["You rejected the plan. Nothing was searched.", "Vous avez refusé le plan. Rien n’a été cherché."],
  cancelled: [
    "You cancelled this run, so it has no report.",
    "Vous avez annulé cette recherche ; elle n’a pas de rapport.",
  ],
  planWaits: [
    "The plan is ready. Nothing is searched until you approve it.",
    "Le plan est prêt. Rien n’est cherché avant votre accord.",
  ],
  questionsWait: ["A detail or two would sharpen the plan.", "Une ou deux précisions affineraient le plan."],
  reviewPlan: ["Review the plan", "Examiner le plan"],
  answerQuestions: ["Answer the questions", "Répondre aux questions"],
  storedSourcesLack: [
    "The stored sources do not answer this question.",
    "Les sources conservées ne répondent pas à cette question.",
  ],
  storedSources: ["Stored sources", "Sources conservées"],
  researchAnew: ["Start new research", "Lancer une nouvelle recherche"],
  retryingIn: [
    (seconds: number) => `Trying again in ${seconds} s.`,
    (seconds: number) => `Nouvel essai dans ${seconds} s.`,
  ],

  brief: ["Brief", "Cadrage"],
  tasks: ["Tasks", "Tâches"],
  tasksEnded: [
    (ended: number, all: number) => `${ended} of ${count(all, "task")}`,
    (ended: number, all: number) => `${count(ended, "tâche")} sur ${all}`,
  ],
  noTasksYet: [
    "The tasks will appear here once the plan is approved.",
    "Les tâches apparaîtront ici une fois le plan approuvé.",
  ],
  noTasks: ["No task was worked.", "Aucune tâche n’a été traitée."],
  added: ["Added", "Ajoutée"],
  after: [(tasks: string) => `After ${tasks}`, (tasks: string) => `Après ${tasks}`],
  searches: [(value: number) => count(value, "search", "searches"), (value: number) => count(value, "requête")],
  pagesRead: [
    (value: number) => `${count(value, "page")} read`,
    (value: number) => count(value, "page lue", "pages lues"),
  ],
  pagesUnread: [(value: number) => `${number(value)} unread`, (value: number) => count(value, "non lue", "non lues")],
  queries: ["Queries", "Requêtes"],
  pages: ["Pages", "Pages"],
  round: [(round: number) => `Round ${round}`, (round: number) => `Tour ${round}`],
  stillMissing: ["Still missing", "Il manque encore"],
  cancelTask: [(task: number) => `Cancel task ${task}`, (task: number) => `Annuler la tâche ${task}`],
  redoTask: [(task: number) => `Redo task ${task}`, (task: number) => `Refaire la tâche ${task}`],
  addTask: ["Add a task", "Ajouter une tâche"],
  addTaskPlaceholder: ["Another sub-question to research", "Une autre sous-question à étudier"],
  addTaskHint: [
    "Makes a revision. Sections that do not depend on it stay word for word.",
    "Crée une révision. Les sections qui n’en dépendent pas restent mot pour mot.",
  ],
  followUp: ["Follow-up question", "Question de suivi"],
  followUpPlaceholder: ["Ask a follow-up question", "Posez une question de suivi"],
  followUpHint: [
    "Answered from this run’s stored sources, with checked citations.",
    "Réponse tirée des sources conservées, avec des citations vérifiées.",
  ],
  ask: ["Ask", "Demander"],

  usage: ["Usage against the limits", "Consommation et limites"],
  calls: ["Calls", "Appels"],
  steps: ["Steps", "Étapes"],
  time: ["Time", "Durée"],
  tokens: ["Tokens", "Jetons"],
  cost: ["Cost", "Coût"],
  credits: [(value: number) => count(value, "credit"), (value: number) => count(value, "crédit")],
  noCalls: ["No outside call has been made.", "Aucun appel extérieur n’a été fait."],
  callsIntro: [
    "Every outside call. Open one to see exactly what was sent.",
    "Tous les appels extérieurs. Ouvrez-en un pour voir exactement ce qui a été envoyé.",
  ],
  callCount: [(value: number) => count(value, "call"), (value: number) => count(value, "appel")],
  attempts: [(value: number) => count(value, "attempt"), (value: number) => count(value, "tentative")],
  tokensInOut: [
    (input: number, output: number) => `${number(input)} tokens in, ${number(output)} out`,
    (input: number, output: number) => `${number(input)} jetons en entrée, ${number(output)} en sortie`,
  ],
  sentTo: [(service: string) => `Sent to ${service}`, (service: string) => `Envoyé à ${service}`],

  attachment: ["Report file", "Fichier du rapport"],
  pageCount: [(value: number) => count(value, "page"), (value: number) => count(value, "page")],
  changeCount: [
    (value: number) => (value === 0 ? "No change" : count(value, "change")),
    (value: number) => (value === 0 ? "Aucun changement" : count(value, "changement")),
  ],
  openPdf: ["Open PDF", "Ouvrir le PDF"],
  saveAs: ["Save as", "Enregistrer sous"],
  saved: [(file: string) => `Saved ${file}`, (file: string) => `${file} est enregistré`],
  reportActions: ["More report actions", "Autres actions sur le rapport"],
  copyMarkdown: ["Copy as Markdown", "Copier en Markdown"],
  showInFolder: ["Show in folder", "Afficher dans le dossier"],
  englishPdf: ["Make an English PDF", "Faire un PDF en anglais"],
  bundleTitle: ["Include your own files?", "Inclure vos propres fichiers ?"],
  bundleWarning: [
    "The bundle holds the whole text of each cited source. Whoever receives it can read these files of yours in full:",
    "L’archive contient le texte entier de chaque source citée. Son destinataire pourra lire en entier ces fichiers :",
  ],
  bundleConfirm: ["Include them and save", "Les inclure et enregistrer"],
  translate: ["Translate…", "Traduire…"],
  translateTitle: ["Translate this report", "Traduire ce rapport"],
  translateConfirm: ["Translate", "Traduire"],
  language: ["Language", "Langue"],
  translateHint: [
    "Citations and figures are checked again. Quotes stay in their own language.",
    "Les citations et les chiffres sont revérifiés. Les extraits restent dans leur langue.",
  ],

  watch: ["Watch…", "Mettre sous veille…"],
  watchTitle: ["Watch this question", "Mettre cette question sous veille"],
  watchHint: [
    "Sourcier runs the same plan again while it is open, and catches up once after it was closed. You are notified only when something changed.",
    "Sourcier relance le même plan tant qu’il est ouvert, et rattrape une fois son retard à la réouverture. Il ne vous prévient qu’en cas de changement.",
  ],
  howOften: ["How often", "Fréquence"],
  watchCap: ["Spending cap for each run ($)", "Plafond de dépense par recherche ($)"],
  noCap: ["No cap", "Aucun plafond"],
  startWatching: ["Start watching", "Lancer la veille"],
  stopWatching: ["Stop watching", "Arrêter la veille"],
  watching: [
    (every: string, next: string) => `Watched ${every.toLowerCase()}, next ${next}`,
    (every: string, next: string) => `Veille ${every.toLowerCase()}, prochaine : ${next}`,
  ],
});

export const plan = bilingual({
  clarifyTitle: ["Before planning", "Avant d’établir le plan"],
  ownAnswer: ["Or type your own answer", "Ou saisissez votre réponse"],
  skip: ["Skip", "Passer"],
  continue: ["Continue", "Continuer"],
  title: ["Proceed with this plan?", "Poursuivre avec ce plan ?"],
  approve: ["Approve", "Approuver"],
  reject: ["Reject", "Refuser"],
  task: [(task: number) => `Task ${task}`, (task: number) => `Tâche ${task}`],
  taskPlaceholder: ["A sub-question", "Une sous-question"],
  taskReads: [(task: number) => `Task ${task} reads`, (task: number) => `La tâche ${task} lit`],
  moveUp: [(task: number) => `Move task ${task} up`, (task: number) => `Monter la tâche ${task}`],
  moveDown: [(task: number) => `Move task ${task} down`, (task: number) => `Descendre la tâche ${task}`],
  removeTask: [(task: number) => `Remove task ${task}`, (task: number) => `Retirer la tâche ${task}`],
  needsTask: ["A plan needs at least one task.", "Un plan doit compter au moins une tâche."],
  askNewPlan: ["Ask for a new plan", "Demander un autre plan"],
  comment: ["What should change?", "Que faut-il changer ?"],
  replan: ["Plan again", "Refaire le plan"],
  estimate: ["Estimate", "Estimation"],
  estimateText: [
    (calls: number, modelCalls: number) =>
      `About ${count(calls, "search or extraction", "searches and extractions")}, and ${count(modelCalls, "model call")}.`,
    (calls: number, modelCalls: number) =>
      `Environ ${count(calls, "requête ou extraction", "requêtes et extractions")}, et ${count(modelCalls, "appel")} au modèle.`,
  ],
  estimateOutdated: ["This is for the plan as proposed.", "Elle porte sur le plan proposé."],
  limits: ["Limits", "Limites"],
  steps: [
    (value: number) => count(value, "reasoning step"),
    (value: number) => `${count(value, "étape")} de raisonnement`,
  ],
  minutes: [(value: number) => count(value, "minute"), (value: number) => count(value, "minute")],
  tokens: [(value: number) => count(value, "token"), (value: number) => count(value, "jeton")],
  atMost: [(limits: string) => `At most ${limits}.`, (limits: string) => `Au plus ${limits}.`],
  whoReceives: ["Who receives what", "Qui reçoit quoi"],
  onThisComputer: ["on this computer", "sur cet ordinateur"],
  nothingLeaves: ["Nothing leaves this computer.", "Rien ne quitte cet ordinateur."],
  fileTextLeaves: [
    (services: string) => `Text from your own files will be sent to ${services}.`,
    (services: string) => `Du texte de vos fichiers sera envoyé à ${services}.`,
  ],
});

export const tabNames = names({
  changes: ["What changed", "Changements"],
  report: ["Report", "Rapport"],
  evidence: ["Evidence", "Preuves"],
  tasks: ["Tasks", "Tâches"],
  calls: ["Calls", "Appels"],
});

export const phaseNames = names<Phase>({
  planning: ["Planning", "Préparation du plan"],
  indexing: ["Indexing your files", "Indexation de vos fichiers"],
  researching: ["Researching", "Recherche en cours"],
  reviewing: ["Looking for gaps", "Repérage des lacunes"],
  writing: ["Writing the report", "Rédaction du rapport"],
  checking: ["Checking every claim", "Vérification des affirmations"],
  comparing: ["Comparing with the last report", "Comparaison avec le dernier rapport"],
  typesetting: ["Setting the PDF", "Mise en page du PDF"],
});

export const scopeNames = names<Scope>({ web: ["Web", "Web"], files: ["Own files", "Vos fichiers"] });

export const disclosedNames = names<Disclosed>({
  question: ["your question", "votre question"],
  queries: ["search queries", "les requêtes"],
  addresses: ["the addresses of pages to read", "les adresses des pages à lire"],
  web_text: ["text from web pages", "du texte de pages web"],
  file_text: ["text from your files", "du texte de vos fichiers"],
});

export const callKindNames = names<CallKind>({
  search: ["Search", "Requête"],
  extract: ["Extraction", "Extraction"],
  plan: ["Plan", "Plan"],
  read: ["Reading", "Lecture"],
  review: ["Review", "Revue"],
  write: ["Writing", "Rédaction"],
  judge: ["Judging", "Jugement"],
  repair: ["Repair", "Correction"],
});

export const formatNames = names<Format>({
  pdf: ["PDF", "PDF"],
  docx: ["Word document", "Document Word"],
  markdown: ["Markdown", "Markdown"],
  csv: ["Claims as CSV", "Affirmations en CSV"],
  bibtex: ["Sources as BibTeX", "Sources en BibTeX"],
  ris: ["Sources as RIS", "Sources en RIS"],
  bundle: ["Evidence bundle", "Archive de preuves"],
});

export const intervalNames = names<Interval>({
  daily: ["Daily", "Quotidienne"],
  weekly: ["Weekly", "Hebdomadaire"],
  monthly: ["Monthly", "Mensuelle"],
});
