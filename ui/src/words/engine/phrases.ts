// The French for the pieces that the engine sets into messages, and for services' names. The only hole is `{}`.

export const phrases = {
  "is not waiting for a decision": "n’attend pas de décision",
  "was not interrupted": "n’a pas été interrompue",

  "There was no plan yet": "Il n’y avait pas encore de plan",
  "Research stopped": "La recherche s’est arrêtée",
  "the limit on searches and extractions was reached": "la limite de requêtes et d’extractions a été atteinte",
  "the limit on reasoning steps was reached": "la limite d’étapes de raisonnement a été atteinte",
  "the time limit was reached": "la limite de temps a été atteinte",
  "the limit on tokens was reached": "la limite de jetons a été atteinte",
  "the spending cap was reached": "le plafond de dépense a été atteint",
  "the search provider's quota is spent": "le quota du moteur de recherche a été épuisé",
  "the analyst asked for the report at once": "vous avez demandé le rapport sans attendre",

  "The key was refused": "La clé a été refusée",
  "The account has no credit left": "Le compte n’a plus de crédit",
  "The account's credit or quota is spent": "Le crédit ou le quota du compte est épuisé",
  "Nothing is at this address": "Il n’y a rien à cette adresse",
  "Too many requests": "Trop de requêtes",
  "The request was refused": "La requête a été rejetée",
  "The server timed out": "Le serveur n’a pas répondu à temps",
  "The server failed": "Le serveur a rencontré une erreur",
  "The server is busy": "Le serveur est occupé",
  "The server has no such model": "Le serveur ne propose pas ce modèle",
  "The prompt does not fit the model's context": "Le texte ne tient pas dans le contexte du modèle",
  "The model server": "Le serveur de modèles",
  "the server": "le serveur",
  "another address": "une autre adresse",
  "it held no JSON object": "la dernière ne contenait aucun objet JSON",
  "the plan needs at least {} different tasks, each with a title":
    "le plan doit compter au moins {} tâches distinctes, chacune avec un titre",

  "Own files": "Vos fichiers",
  Wikipedia: "Wikipédia",
  "OpenAI-compatible server": "Serveur compatible OpenAI",

  "the font {}": "la police {}",
  "the Noto font that has U+{}": "la police Noto qui contient U+{}",

  "The file": "Le fichier",
  "The unpacked file": "Le fichier décompressé",
  "The text": "Le texte",
  pages: "pages",
  cells: "cellules",
  "levels of nesting": "niveaux d’imbrication",
  "This kind of file": "Ce type de fichier",
  "Content of type {}": "Contenu de type {}",
  "An Office 97-2003 file": "Fichier Office 97-2003",
  "An archive that is neither a DOCX nor an XLSX file": "Archive qui n’est ni un fichier DOCX ni un fichier XLSX",
  "A picture, a sound or a video": "Image, son ou vidéo",
  "PDF, DOCX, XLSX, CSV, HTML, Markdown and text": "PDF, DOCX, XLSX, CSV, HTML, Markdown et texte",
  "its content is not that of a .{} file": "son contenu n’est pas celui d’un fichier .{}",
  "its pages cannot be decoded": "ses pages ne peuvent pas être décodées",
  "a part is larger than it claims": "l’une de ses parties dépasse la taille annoncée",
  "the parser could not make sense of it": "son contenu n’a pas pu être interprété",
  "it is open in another program": "il est ouvert dans un autre logiciel",
};

/** The commonest errors of Linux, macOS and Windows, which the engine passes on as they come. */
export const systemErrors = {
  "No such file or directory (os error 2)": "Fichier ou dossier introuvable",
  "The system cannot find the file specified. (os error 2)": "Fichier introuvable",
  "The system cannot find the path specified. (os error 3)": "Dossier introuvable",
  "Permission denied (os error 13)": "Accès refusé",
  "Access is denied. (os error 5)": "Accès refusé",
  "No space left on device (os error 28)": "Il ne reste plus d’espace sur le disque",
  "Connection refused (os error 111)": "connexion refusée",
  "Connection refused (os error 61)": "connexion refusée",
  "No connection could be made because the target machine actively refused it. (os error 10061)": "connexion refusée",
};
