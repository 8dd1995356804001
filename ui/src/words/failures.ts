import type { Cause, Failure } from "../bindings";
import { serviceName } from "./engine/translate";
import { bilingual, names } from "./language";

/** What happened, with the service at fault. */
export function failureTitle({ code, service }: Failure) {
  return service ? phrases.at(serviceName(service), titles[code]) : titles[code];
}

const phrases = bilingual({
  at: [
    (service: string, title: string) => `${service}: ${title}`,
    (service: string, title: string) => `${service} : ${title}`,
  ],
});

const titles = names<Cause>({
  key_rejected: ["The key was refused", "La clé a été refusée"],
  no_keychain: ["This computer has no keychain", "Cet ordinateur n’a pas de trousseau"],
  unreachable: ["No connection could be made", "Connexion impossible"],
  connection_lost: ["The connection was lost", "La connexion a été perdue"],
  rate_limited: ["Too many requests", "Trop de requêtes"],
  out_of_credit: ["The credit or quota is spent", "Le crédit ou le quota est épuisé"],
  server_error: ["The server had a fault", "Le serveur a rencontré une erreur"],
  timed_out: ["No answer came in time", "Aucune réponse dans le délai"],
  refused: ["The request was turned down", "La requête a été rejetée"],
  model_not_found: ["The model was not found", "Le modèle est introuvable"],
  context_overflow: ["The text did not fit the model", "Le texte dépasse la capacité du modèle"],
  bad_answer: ["The answer could not be used", "La réponse est inutilisable"],
  no_model: ["No model is connected", "Aucun modèle n’est connecté"],
  no_provider: ["There is nowhere to search", "Aucune source où chercher"],
  no_evidence: ["No evidence was found", "Aucune preuve n’a été trouvée"],
  limit_reached: ["A limit was reached before any evidence was found", "Une limite a été atteinte avant toute preuve"],
  nothing_confirmed: ["No claim could be confirmed", "Aucune affirmation n’a pu être confirmée"],
  address_not_allowed: ["The address is not allowed", "L’adresse n’est pas autorisée"],
  disallowed_by_robots: ["The site asks not to be read by programs", "Le site refuse la lecture par des programmes"],
  block_page: ["A login, consent or bot check hid the page", "Une connexion ou un contrôle masquait la page"],
  no_text: ["It has no text: a scan or an empty page", "Aucun texte : page vide ou numérisée"],
  encrypted: ["The file is protected by a password", "Le fichier est protégé par un mot de passe"],
  damaged: ["The file is damaged", "Le fichier est endommagé"],
  unsupported_format: ["This format cannot be read", "Ce format n’est pas pris en charge"],
  too_large: ["It is too large", "La taille dépasse la limite"],
  not_found: ["It could not be found", "Élément introuvable"],
  invalid_input: ["That cannot be used as it is", "Cette saisie n’est pas valable"],
  busy: ["The run is being worked on", "La recherche est en cours de traitement"],
  disk_full: ["The disk is full", "Le disque est plein"],
  storage: ["Data could not be read or written", "Lecture ou écriture impossible"],
  newer_database: ["The history comes from a newer Sourcier", "L’historique vient d’une version plus récente"],
  file_locked: ["The file is open in another program", "Le fichier est ouvert dans un autre logiciel"],
  missing_font: ["No installed font covers this text", "Aucune police installée ne couvre ce texte"],
  internal: ["Something went wrong in Sourcier", "Sourcier a rencontré un problème"],
});

export const failureAdvice = names<Cause>({
  key_rejected: [
    "Copy the key again from your account, and paste it in.",
    "Copiez de nouveau la clé depuis votre compte, puis collez-la.",
  ],
  no_keychain: [
    "Sourcier never writes a key to a file. It can hold this one in memory until it quits.",
    "Sourcier n’écrit jamais de clé dans un fichier. Il peut garder celle-ci en mémoire jusqu’à sa fermeture.",
  ],
  unreachable: [
    "Check the address, the network, and that the server is running.",
    "Vérifiez l’adresse, le réseau, et que le serveur est lancé.",
  ],
  connection_lost: ["Check the network, then try again.", "Vérifiez le réseau, puis réessayez."],
  rate_limited: ["Try again in a few minutes.", "Réessayez dans quelques minutes."],
  out_of_credit: [
    "Add credit or a key, or choose another service.",
    "Ajoutez du crédit ou une clé, ou choisissez un autre service.",
  ],
  server_error: ["Try again in a few minutes.", "Réessayez dans quelques minutes."],
  timed_out: [
    "Try again. A slow local model may need more time under Limits.",
    "Réessayez. Un modèle local lent peut demander plus de temps, dans Limites.",
  ],
  refused: [
    "Check the service’s settings and what your account allows.",
    "Vérifiez les réglages du service et ce que votre compte autorise.",
  ],
  model_not_found: [
    "Choose one of the models that the server lists.",
    "Choisissez l’un des modèles que le serveur propose.",
  ],
  context_overflow: [
    "Set the model’s real context size in Integrations.",
    "Indiquez la vraie taille de contexte du modèle dans les intégrations.",
  ],
  bad_answer: ["Try again, or choose a more capable model.", "Réessayez, ou choisissez un modèle plus performant."],
  no_model: [
    "This needs a model. Connect one in Integrations.",
    "Il faut un modèle pour cela. Connectez-en un dans les intégrations.",
  ],
  no_provider: [
    "Connect a search provider, or add your own files to the question.",
    "Connectez un moteur de recherche, ou joignez vos fichiers à la question.",
  ],
  no_evidence: [
    "With no evidence there is no report. Reword the question, or add sources.",
    "Sans preuve, pas de rapport. Reformulez la question, ou ajoutez des sources.",
  ],
  limit_reached: ["Raise it in Settings, then run again.", "Relevez-la dans les réglages, puis relancez."],
  nothing_confirmed: ["Reword the question, or add sources.", "Reformulez la question, ou ajoutez des sources."],
  address_not_allowed: [
    "It is private, or on a banned or blocked site.",
    "Elle est privée, ou sur un site banni ou bloqué.",
  ],
  disallowed_by_robots: [
    "Save the page from your browser and add the file.",
    "Enregistrez la page depuis votre navigateur et joignez le fichier.",
  ],
  block_page: [
    "Save the page from your browser and add the file.",
    "Enregistrez la page depuis votre navigateur et joignez le fichier.",
  ],
  no_text: [
    "Run text recognition on it, then add it again.",
    "Passez-la en reconnaissance de texte, puis joignez-la de nouveau.",
  ],
  encrypted: ["Add a copy that has no password.", "Joignez une copie sans mot de passe."],
  damaged: ["Save it again from the program that made it.", "Enregistrez-le de nouveau depuis son logiciel d’origine."],
  unsupported_format: ["Save it in another format.", "Enregistrez-le dans un autre format."],
  too_large: ["Split it into smaller parts.", "Découpez-le en parties plus petites."],
  not_found: ["It may have been moved or deleted.", "Il a peut-être été déplacé ou supprimé."],
  invalid_input: ["Correct it and try again.", "Corrigez-la, puis réessayez."],
  busy: [
    "It is going on here or on the command line. Wait for it, or cancel it there.",
    "Elle se poursuit ici ou en ligne de commande. Attendez sa fin, ou annulez-la.",
  ],
  disk_full: [
    "Free some space and try again. Nothing already stored was harmed.",
    "Libérez de l’espace et réessayez. Rien de ce qui est enregistré n’a été abîmé.",
  ],
  storage: [
    "Check the folder’s permissions. The logs say more.",
    "Vérifiez les droits du dossier. Les journaux en disent plus.",
  ],
  newer_database: [
    "Update Sourcier. The history was left untouched.",
    "Mettez Sourcier à jour. L’historique est resté intact.",
  ],
  file_locked: ["Close it there, then try again.", "Fermez-le, puis réessayez."],
  missing_font: [
    "The report can be read here. For a PDF, install the font named below.",
    "Le rapport reste lisible ici. Pour le PDF, installez la police indiquée ci-dessous.",
  ],
  internal: ["Try again. The logs say more.", "Réessayez. Les journaux en disent plus."],
});
