import { count, number } from "../words/format";
import { bilingual } from "../words/language";

export const t = bilingual({
  search: ["Search history", "Chercher dans l’historique"],
  searchPlaceholder: ["Search", "Chercher"],
  filters: ["Filters", "Filtres"],
  status: ["Status", "État"],
  anyStatus: ["Any status", "Tous les états"],
  date: ["Date", "Date"],
  anyDate: ["Any date", "Toutes dates"],
  between: ["Between two dates", "Entre deux dates"],
  from: ["From", "Du"],
  to: ["To", "Au"],
  clearFilters: ["Clear search and filters", "Effacer la recherche et les filtres"],
  pinned: ["Pinned", "Épinglées"],
  recent: ["Recent", "Récentes"],
  empty: ["Your questions and reports will be kept here.", "Vos questions et vos rapports seront conservés ici."],
  noMatch: ["No run matches.", "Aucune recherche ne correspond."],
  showMore: ["Show more", "Afficher la suite"],
  related: [
    (runs: number) => count(runs, "related run"),
    (runs: number) => count(runs, "recherche liée", "recherches liées"),
  ],
  watched: ["Watched", "Sous veille"],
  actionsFor: [(title: string) => `Actions for ${title}`, (title: string) => `Actions pour ${title}`],
  pin: ["Pin", "Épingler"],
  unpin: ["Unpin", "Désépingler"],
  rename: ["Rename…", "Renommer…"],
  renameTitle: ["Rename this run", "Renommer cette recherche"],
  name: ["Name", "Nom"],
  delete: ["Delete", "Supprimer"],
  deleted: [(title: string) => `Deleted “${title}”`, (title: string) => `Supprimé : « ${title} »`],
  undo: ["Undo", "Rétablir"],
  indexing: [
    (done: number, total: number) => `Indexing files: ${number(done)} of ${number(total)}`,
    (done: number, total: number) => `Indexation : ${number(done)} sur ${number(total)}`,
  ],
  unreadable: [
    (files: number) => `${count(files, "file")} could not be read`,
    (files: number) => count(files, "fichier illisible", "fichiers illisibles"),
  ],
});
