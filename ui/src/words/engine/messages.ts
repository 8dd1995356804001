// The French for the engine's failure messages, keyed by the Rust string. translate.ts explains the holes.

const questionsAndRuns = {
  "The question is empty.": "La question est vide.",
  "That is {number} characters long, and the limit is {number}.":
    "Ce texte compte {number} caractères, pour une limite de {number}.",
  '"{}" is not a language. Give its two-letter code, such as en or fr.':
    "« {} » n’est pas une langue. Indiquez son code à deux lettres, comme en ou fr.",
  "The question is too long for this model's window.": "La question est trop longue pour le contexte de ce modèle.",
  "No search provider is connected, and no folder was given.":
    "Aucun moteur de recherche n’est connecté, et aucun dossier n’est joint.",
  "This provider is not connected.": "Ce moteur n’est pas connecté.",
  "This run uses a model, and none is connected now.":
    "Cette recherche utilise un modèle, et plus aucun n’est connecté.",
  "A new plan needs a model. You can edit this one.":
    "Il faut un modèle pour établir un autre plan. Vous pouvez modifier celui-ci.",
  "A plan needs 1 to {number} tasks.": "Un plan doit compter de 1 à {number} tâches.",
  "Task {} is over {number} characters long.": "La tâche {} dépasse {number} caractères.",
  "Two tasks have the id {}.": "Deux tâches portent l’identifiant {}.",
  "That is not the decision that this run is waiting for.": "Ce n’est pas la décision que cette recherche attend.",
  "A spending cap needs the price of {}. Add it in Settings and resume, or remove the cap and ask again.":
    "Un plafond de dépense exige le tarif de {}. Ajoutez-le dans les réglages et reprenez, ou retirez le plafond et reposez la question.",
  "A spending cap needs the price of a Tavily credit. Add it in Settings and resume, or remove the cap and ask again.":
    "Un plafond de dépense exige le tarif d’un crédit Tavily. Ajoutez-le dans les réglages et reprenez, ou retirez le plafond et reposez la question.",
  "Run {} {phrase}.": "La recherche {} {phrase}.",
  "Run {} is being worked, in the app or on the command line.":
    "La recherche {} est en cours, dans l’application ou en ligne de commande.",
  "Run {} has no report.": "La recherche {} n’a pas de rapport.",
  "Run {} has no task {}.": "La recherche {} n’a pas de tâche {}.",
  "Run {} has no source {}.": "La recherche {} n’a pas de source {}.",
  "There is no run {}.": "La recherche {} n’existe pas.",
  "Cancel the run before you delete it.": "Annulez la recherche avant de la supprimer.",
  "The run has already been erased.": "La recherche a déjà été effacée.",
  "A translation needs a model.": "Il faut un modèle pour traduire.",
  "A follow-up has no plan to run again. Ask it as a new question.":
    "Une question de suivi n’a pas de plan à relancer. Posez-la comme une nouvelle question.",
  "Revise the run that this one came from.": "Révisez plutôt la recherche dont celle-ci est issue.",
  "Nothing in this report rests on that source.": "Rien dans ce rapport ne repose sur cette source.",
  "Only a question that has a report can be watched.":
    "Seule une question qui a un rapport peut être mise sous veille.",
  "Sourcier met a fault of its own. What was done so far is kept.":
    "Sourcier a rencontré une erreur interne. Le travail déjà fait est conservé.",
};

const endingsWithNoReport = {
  "The search found nothing.": "La requête n’a rien donné.",
  'The stored sources do not answer "{}".': "Les sources enregistrées ne répondent pas à « {} ».",
  "No evidence was gathered, so there is no report.":
    "Aucune preuve n’a été recueillie : il n’y a donc pas de rapport.",
  "No evidence was found, so there is no report. Searched: {quotes}.":
    "Aucune preuve n’a été trouvée : il n’y a donc pas de rapport. Requêtes : {quotes}.",
  "{phrase} when {phrase}.": "{phrase} quand {phrase}.",
  "The allowance for writing is used up.": "Le budget de rédaction est épuisé.",
  "None of the {number} claims passed its checks, so there is no report.":
    "Aucune affirmation (sur {number}) n’a passé les vérifications : il n’y a donc pas de rapport.",
};

const reportsAndExports = {
  "The report has no claim {}.": "Le rapport n’a pas d’affirmation {}.",
  "That passage is not in this source.": "Ce passage ne figure pas dans cette source.",
  "Only documents are opened.": "Seuls les documents peuvent être ouverts.",
  "Only http and https links are opened.": "Seuls les liens http et https peuvent être ouverts.",
  "No program could open {}: {words}.": "Aucun logiciel n’a pu ouvrir {} : {words}.",
  "{}: the name must end in one of .{}.": "{} : le nom doit finir par l’une des extensions .{}.",
  "No font on this computer has this report's letters. Install {phrase} ({} on Debian and Ubuntu).":
    "Aucune police de cet ordinateur ne contient les caractères de ce rapport. Installez {phrase} ({} sous Debian et Ubuntu).",
  "The logo {} is not a usable PNG, JPEG or SVG file: {words}.":
    "Le logo {} n’est pas un fichier PNG, JPEG ou SVG utilisable : {words}.",
  "The logo {} could not be read: {words}. Choose another in Settings.":
    "Le logo {} n’a pas pu être lu : {words}. Choisissez-en un autre dans les réglages.",
  "The logo {} is larger than {number} MB.": "Le logo {} dépasse {number} Mo.",
  'The text of "{}" is not stored.': "Le texte de « {} » n’est pas enregistré.",
  "A bundle may hold at most {number} MB unpacked.":
    "Une archive de preuves ne peut pas dépasser {number} Mo une fois décompressée.",
  "A newer Sourcier made this bundle. Update to verify it.":
    "Cette archive vient d’une version plus récente de Sourcier. Mettez-le à jour pour la vérifier.",
  "This is not an evidence bundle, or it is damaged: {words}.":
    "Ce n’est pas une archive de preuves, ou elle est endommagée : {words}.",
};

const settingsAndStorage = {
  "A model needs a context of at least 4,096 tokens.": "Un modèle doit avoir un contexte d’au moins 4 096 jetons.",
  "A price cannot be negative.": "Un tarif ne peut pas être négatif.",
  "From 1 to 16 tasks can run side by side.": "De 1 à 16 tâches peuvent être traitées en parallèle.",
  "A model call needs at least one second.": "Il faut au moins une seconde par appel au modèle.",
  "A run needs at least one task, search, call, step and second.":
    "Il faut à une recherche au moins une tâche, une requête, un appel, une étape et une seconde.",
  "A plan has 1 to 30 tasks, the fewest first.":
    "Un plan compte de 1 à 30 tâches, et le minimum ne peut pas dépasser le maximum.",
  "A report's longest length is 100 to 50,000 words, and not under its shortest.":
    "La longueur maximale d’un rapport va de 100 à 50 000 mots, sans être inférieure à sa longueur minimale.",
  "A spending cap must be above zero.": "Un plafond de dépense doit être supérieur à zéro.",
  "{words}: an address is stored in the clear, so it cannot hold a password.":
    "{words} : une adresse est enregistrée en clair et ne peut donc pas contenir de mot de passe.",
  '{words} needs an address that starts with http:// or https://, not "{}".':
    "{words} demande une adresse qui commence par http:// ou https://, et non « {} ».",
  "“{}” is not a site. Write one such as example.com or .gov.":
    "« {} » n’est pas un site. Écrivez par exemple example.com ou .gov.",
  "A key is one line of ASCII characters with no spaces. Copy it again.":
    "Une clé est une seule ligne de caractères ASCII, sans espace. Copiez-la de nouveau.",
  "No key is saved for {}.": "Aucune clé n’est enregistrée pour {}.",
  "No keychain is available to keep the key: {words}.":
    "Aucun trousseau n’est disponible pour conserver la clé : {words}.",
  "There is no home folder. Set SOURCIER_HOME.": "Il n’y a pas de dossier personnel. Définissez SOURCIER_HOME.",
  '{} is a number of tokens, not "{}".': "{} attend un nombre de jetons, et non « {} ».",
  "The key in {} would be sent to this address. Give the address in the environment too.":
    "La clé de {} serait envoyée à cette adresse. Indiquez aussi l’adresse dans l’environnement.",
  "The disk is full.": "Le disque est plein.",
  "This history was written by a newer Sourcier (format {}; this one reads {}).":
    "Cet historique vient d’une version plus récente de Sourcier (format {} ; celle-ci lit le format {}).",
};

const connections = {
  "{phrase} (HTTP {}).": "{phrase} (HTTP {}).",
  "Could not connect to {words}: {words}.": "Connexion impossible avec {words} : {words}.",
  "No complete answer came from {words} in time.": "Aucune réponse complète dans le délai ({words}).",
  "The connection to {words} broke: {words}.": "La connexion avec {words} a été coupée : {words}.",
  "The address or the key is not valid: {words}.": "L’adresse ou la clé n’est pas valable : {words}.",
  "The reply is over {number} MB.": "La réponse dépasse {number} Mo.",
  "The reply is not the JSON expected: {words}.": "La réponse n’est pas le JSON attendu : {words}.",
  "The server has moved to {words}.": "Le serveur redirige vers {words}.",
  "The run stopped waiting for the answer.": "La recherche a cessé d’attendre la réponse.",
};

const models = {
  "The model server's address is not valid. It should look like http://127.0.0.1:8080/v1.":
    "L’adresse du serveur de modèles n’est pas valable. Elle doit ressembler à http://127.0.0.1:8080/v1.",
  "The reply is not a list of models.": "La réponse n’est pas une liste de modèles.",
  "The reply is not JSON. Is this a model server's address?":
    "La réponse n’est pas du JSON. Est-ce bien l’adresse d’un serveur de modèles ?",
  "The reply has no `{}`. Is this a model server's address?":
    "La réponse n’a pas de champ « {} ». Est-ce bien l’adresse d’un serveur de modèles ?",
  "The reply cannot be read: {words}.": "La réponse est illisible : {words}.",
  "The reply stopped before its end.": "La réponse s’est interrompue avant la fin.",
  "The model answered, but not with JSON.": "Le modèle a répondu, mais pas en JSON.",
  "{} gave no usable answer in {number} tries: {words}.":
    "{} n’a donné aucune réponse utilisable en {number} essais : {words}.",
  "A prompt of about {number} tokens leaves no room in a context of {number}.":
    "Un texte d’environ {number} jetons ne laisse aucune place dans un contexte de {number}.",
  "This step needs about {number} tokens, and the model's context has room for {number}.":
    "Cette étape demande environ {number} jetons, et le contexte du modèle n’en admet que {number}.",
  "The whole report does not fit the model's window.": "Le rapport entier ne tient pas dans le contexte du modèle.",
  "Part of the report came back untranslated.": "Une partie du rapport est revenue sans traduction.",
};

const providers = {
  "The provider's address is not valid. It must start with http:// or https:// and a host.":
    "L’adresse du moteur n’est pas valable. Elle doit commencer par http:// ou https://, suivi d’un nom d’hôte.",
  "It redirects, and redirects are not followed. Give the final address in Settings.":
    "L’adresse redirige, et les redirections ne sont pas suivies. Indiquez l’adresse finale dans les réglages.",
  "The reply has no list of results. Check the provider's address.":
    "La réponse ne contient pas de liste de résultats. Vérifiez l’adresse du moteur.",
  "This provider does not read pages.": "Ce moteur ne lit pas les pages.",
  "A folder has no address to connect to.": "Un dossier n’a pas d’adresse à laquelle se connecter.",
  "Own files are searched in their index, not at an address.":
    "Vos fichiers sont cherchés dans leur index, et non à une adresse.",
  "Extraction is not offered to this account.": "L’extraction n’est pas proposée à ce compte.",
  "Use without a key was refused. Add a Tavily key.": "L’usage sans clé a été refusé. Ajoutez une clé Tavily.",
  "The allowance for use without a key is spent. Add a Tavily key.":
    "Le quota sans clé est épuisé. Ajoutez une clé Tavily.",
  "The credits of the key or the plan are spent.": "Les crédits de la clé ou du forfait sont épuisés.",
  "The pay-as-you-go limit is reached.": "Le plafond de paiement à l’usage est atteint.",
  "Nothing came back for this address.": "Rien n’a été reçu pour cette adresse.",
  "The page could not be read:": "La page n’a pas pu être lue :",
  "The page came back empty.": "La page reçue est vide.",
  "Its owner must add `json` to `search.formats` in settings.yml.":
    "Son administrateur doit ajouter json à search.formats dans le fichier settings.yml.",
  "With its limiter on, an instance allows 4 searches an hour in JSON.":
    "Quand son limiteur est actif, une instance n’admet que 4 requêtes JSON par heure.",
  "Nothing was found, and these engines did not answer: {}.":
    "Rien n’a été trouvé, et ces moteurs n’ont pas répondu : {}.",
  "The API answered {}.": "L’API a répondu {}.",
  "The reply is not MediaWiki's. Check the provider's address.":
    "La réponse ne vient pas de MediaWiki. Vérifiez l’adresse du moteur.",
  "This is not an article's address.": "Ce n’est pas l’adresse d’un article.",
  "There is no article named {}.": "Aucun article ne s’intitule {}.",
  "The article has no running text.": "L’article n’a pas de texte rédigé.",
  "The day's allowance is spent until midnight UTC.": "Le quota du jour est épuisé jusqu’à minuit UTC.",
  "A free OpenAlex key gives ten times as much.": "Une clé OpenAlex gratuite en donne dix fois plus.",
  "A key is required. Add a free OpenAlex key.": "Une clé est nécessaire. Ajoutez une clé OpenAlex gratuite.",
  "The reply is not an Atom feed.": "La réponse n’est pas un flux Atom.",
  "The page of results came back empty, though papers match.":
    "La page de résultats est revenue vide, alors que des articles correspondent.",
};

const pages = {
  "Not a web address: {words}.": "Ce n’est pas une adresse web : {words}.",
  "Only http and https addresses are read.": "Seules les adresses http et https sont lues.",
  "{} is on a private network. To read it, add it to the allowed hosts in Settings.":
    "{} est sur un réseau privé. Pour le lire, ajoutez-le aux hôtes privés autorisés, dans les réglages.",
  "{} is a banned or blocked site.": "{} est un site banni ou bloqué.",
  "The site's robots.txt forbids reading this page.": "Le fichier robots.txt du site interdit de lire cette page.",
  "The address redirects more than {number} times.": "L’adresse redirige plus de {number} fois.",
  "The page took over {number} seconds.": "La page a mis plus de {number} secondes à arriver.",
  "The page needs a login or a payment (HTTP {}).": "La page exige une connexion ou un paiement (HTTP {}).",
  "The site sent a bot check, a consent wall or a login page instead of the content.":
    "Au lieu du contenu, le site a envoyé un contrôle anti-robot, une demande de consentement ou une page de connexion.",
};

const files = {
  "{} is not a file.": "{} n’est pas un fichier.",
  "{} cannot be written as a file: address.": "{} ne peut pas s’écrire sous forme d’adresse file:.",
  "This is a link to {}. Add that to have it read.": "C’est un lien vers {}. Ajoutez sa cible pour qu’elle soit lue.",
  "This is a device or a pipe, not a document.": "C’est un périphérique ou un tube, et non un document.",
  "This is not among the files of the run.": "Ce fichier ne fait pas partie de ceux de la recherche.",
  "The file is no longer among those chosen.": "Le fichier ne fait plus partie de ceux qui ont été choisis.",
  "Changes here will not be noticed: {words}.": "Les modifications faites ici ne seront pas détectées : {words}.",
  "{phrase} cannot be read. Sourcier reads {phrase}.":
    "{phrase} : lecture impossible. Sourcier lit les formats {phrase}.",
  "This is binary data, or UTF-16 text without a byte-order mark. Save it as UTF-8.":
    "Ce sont des données binaires, ou du texte UTF-16 sans indicateur d’ordre des octets. Enregistrez le fichier en UTF-8.",
  "{phrase} is over the limit of {number} MB.": "{phrase} dépasse la limite de {number} Mo.",
  "The file is over the limit of {number} {phrase}.": "Le fichier dépasse la limite de {number} {phrase}.",
  "Reading the file takes over {number} seconds.": "La lecture du fichier prend plus de {number} secondes.",
  "There is no text to read.": "Il n’y a aucun texte à lire.",
  "There is no text to read: it is empty.": "Il n’y a aucun texte à lire : le document est vide.",
  "The PDF has no text: it may be a scan. Run OCR on it first.":
    "Le PDF ne contient pas de texte : il est peut-être numérisé. Passez-le d’abord en reconnaissance de texte.",
  "The file is damaged: {words}.": "Le fichier est endommagé : {words}.",
  "The file is encrypted. Save a copy without the password, and add that.":
    "Le fichier est chiffré. Enregistrez-en une copie sans mot de passe, puis joignez-la.",
};

export const messages = {
  ...questionsAndRuns,
  ...endingsWithNoReport,
  ...reportsAndExports,
  ...settingsAndStorage,
  ...connections,
  ...models,
  ...providers,
  ...pages,
  ...files,
};
