import type { Mode, Notice, Origin, Period, ProviderName, Status, TaskStatus, Wall } from "../bindings";
import { failureTitle } from "./failures";
import { bilingual, names } from "./language";

export const common = bilingual({
  newQuestion: ["New question", "Nouvelle question"],
  history: ["History", "Historique"],
  settings: ["Settings", "Réglages"],
  skipToContent: ["Skip to content", "Aller au contenu"],
  cannotStart: ["Sourcier could not start", "Sourcier n’a pas pu démarrer"],
  dropHere: ["Drop files or folders to research them", "Déposez des fichiers ou des dossiers pour les étudier"],
  loading: ["Loading…", "Chargement…"],
  open: ["Open", "Ouvrir"],
  close: ["Close", "Fermer"],
  cancel: ["Cancel", "Annuler"],
  save: ["Save", "Enregistrer"],
  add: ["Add", "Ajouter"],
  copy: ["Copy", "Copier"],
  copied: ["Copied to the clipboard", "Copié dans le presse-papiers"],
  readyToCopy: ["Ready to copy", "Prêt à copier"],
  dismiss: ["Dismiss", "Masquer"],
  notifications: ["Notifications", "Notifications"],
  tryAgain: ["Try again", "Réessayer"],
  technicalDetail: ["Technical detail", "Détail technique"],
  openIntegrations: ["Open Integrations", "Ouvrir les intégrations"],
  openSources: ["Open Files and sites", "Ouvrir Fichiers et sites"],
  openLogs: ["Open logs", "Ouvrir les journaux"],
  unknown: ["unknown", "inconnu"],
  notANumber: ["Type a number, with no unit.", "Saisissez un nombre, sans unité."],
  notWhole: ["Type a whole number, such as 12000.", "Saisissez un nombre entier, comme 12000."],
  ambiguousNumber: [
    "That comma could mark thousands or decimals. Leave it out, or use a point.",
    "Cette virgule peut marquer les milliers ou les décimales. Retirez-la, ou mettez un point.",
  ],
  atLeast: [(least: number) => `The least is ${least}.`, (least: number) => `Le minimum est ${least}.`],
  tooGreat: ["That number is too great.", "Ce nombre est trop grand."],
  remove: [(what: string) => `Remove ${what}`, (what: string) => `Retirer ${what}`],
  labelled: [
    (label: string, text: string) => `${label}: ${text}`,
    (label: string, text: string) => `${label} : ${text}`,
  ],
});

export const statusNames = names<Status>({
  running: ["Running", "En cours"],
  waiting: ["Needs your answer", "Attend votre réponse"],
  interrupted: ["Interrupted", "Interrompue"],
  done: ["Report ready", "Rapport prêt"],
  failed: ["No report", "Sans rapport"],
  rejected: ["Plan rejected", "Plan refusé"],
  cancelled: ["Cancelled", "Annulée"],
});

export const taskStatusNames = names<TaskStatus>({
  pending: ["Pending", "En attente"],
  in_progress: ["In progress", "En cours"],
  done: ["Done", "Terminée"],
  failed: ["Failed", "Échouée"],
  skipped: ["Skipped", "Non traitée"],
  cancelled: ["Cancelled", "Annulée"],
});

export const originNames = names<Origin>({
  asked: ["First run", "Première recherche"],
  rerun: ["Re-run", "Relance"],
  revision: ["Revision", "Révision"],
  follow_up: ["Follow-up", "Question de suivi"],
  translation: ["Translation", "Traduction"],
});

export const modeNames = names<Mode>({
  quick: ["Quick", "Rapide"],
  standard: ["Standard", "Standard"],
  deep: ["Deep", "Approfondi"],
});

export const periodNames = names<Period>({
  day: ["Past day", "Dernières 24 heures"],
  week: ["Past week", "7 derniers jours"],
  month: ["Past month", "Mois écoulé"],
  year: ["Past year", "Année écoulée"],
});

export const providerNames = names<ProviderName>({
  tavily: ["Tavily", "Tavily"],
  searxng: ["SearXNG", "SearXNG"],
  wikipedia: ["Wikipedia", "Wikipédia"],
  openalex: ["OpenAlex", "OpenAlex"],
  arxiv: ["arXiv", "arXiv"],
  folder: ["Own files", "Vos fichiers"],
});

export function noticeText(notice: Notice) {
  if (notice.kind === "stopped") return walls[notice.wall];
  const text = notices[notice.kind];
  return notice.kind === "provider_failed" ? `${failureTitle(notice.failure)}. ${text}` : text;
}

const walls = names<Wall>({
  calls: ["Research stopped at the limit on calls.", "La recherche s’est arrêtée à la limite d’appels."],
  steps: ["Research stopped at the limit on reasoning steps.", "La recherche s’est arrêtée à la limite d’étapes."],
  clock: ["Research stopped at the time limit.", "La recherche s’est arrêtée à la limite de temps."],
  tokens: ["Research stopped at the limit on tokens.", "La recherche s’est arrêtée à la limite de jetons."],
  money: ["Research stopped at the spending cap.", "La recherche s’est arrêtée au plafond de dépense."],
  quota: ["Research stopped: the search quota is spent.", "La recherche s’est arrêtée : le quota est épuisé."],
  write_now: ["Research stopped early, at your request.", "La recherche s’est arrêtée plus tôt, à votre demande."],
});

const notices = names<Exclude<Notice["kind"], "stopped">>({
  provider_failed: ["The run went on without its results.", "La recherche a continué sans ses résultats."],
  basic_search_used: [
    "An advanced search was refused, so a basic one was made.",
    "Une recherche avancée a été refusée ; une recherche simple l’a remplacée.",
  ],
  own_reader_used: [
    "The provider would not extract pages, so Sourcier read them itself.",
    "Le fournisseur a refusé d’extraire les pages ; Sourcier les a lues lui-même.",
  ],
  judge_unavailable: [
    "The judge was unavailable: some claims passed the automatic checks only.",
    "Le juge était indisponible : certaines affirmations n’ont passé que les contrôles automatiques.",
  ],
  writer_unavailable: [
    "The writer gave nothing usable, so all or part of the report is the checked notes.",
    "Le rédacteur n’a rien donné d’utilisable ; tout ou partie du rapport reprend les notes vérifiées.",
  ],
  reader_unavailable: [
    "The reader gave nothing usable for a task, so its best passages were quoted.",
    "Le lecteur n’a rien donné d’utilisable pour une tâche ; ses meilleurs passages sont cités.",
  ],
});
