# What the engine says, in model-written French.

## Pieces

engine-outside-words = { $text }
engine-sequence = { $first } { $second }
engine-at = { $place } : { $what }
engine-quoted = « { $text } »
engine-list = { $first }, { $rest }
engine-io-not-found = Fichier ou dossier introuvable ({ $text })
engine-io-denied = Accès refusé ({ $text })
engine-io-disk-full = Il ne reste plus d’espace sur le disque ({ $text })
engine-io-connection-refused = connexion refusée ({ $text })
engine-io-held-open = il est ouvert dans un autre logiciel

## Questions and runs

engine-question-empty = La question est vide.
engine-too-long = Ce texte compte { $length } caractères, pour une limite de { $most }.
engine-not-a-language = « { $typed } » n’est pas une langue. Indiquez son code à deux lettres, comme en ou fr.
engine-question-over-window = La question est trop longue pour le contexte de ce modèle.
engine-nothing-to-search = Aucun moteur de recherche n’est connecté, et aucun dossier n’est joint.
engine-provider-not-connected = Ce moteur n’est pas connecté.
engine-model-gone = Cette recherche utilise un modèle, et plus aucun n’est connecté.
engine-new-plan-needs-model = Il faut un modèle pour établir un autre plan. Vous pouvez modifier celui-ci.
engine-task-count = Un plan doit compter de 1 à { $most } tâches.
engine-task-too-long = La tâche { $task } dépasse { $most } caractères.
engine-task-id-twice = Deux tâches portent l’identifiant { $id }.
engine-wrong-decision = Ce n’est pas la décision que cette recherche attend.
engine-cap-needs-model-price = Un plafond de dépense exige le tarif de { $model }. Ajoutez-le dans les réglages et reprenez, ou retirez le plafond et reposez la question.
engine-cap-needs-credit-price = Un plafond de dépense exige le tarif d’un crédit { $provider }. Ajoutez-le dans les réglages et reprenez, ou retirez le plafond et reposez la question.
engine-run-not-waiting = La recherche { $run } n’attend pas de décision.
engine-run-not-interrupted = La recherche { $run } n’a pas été interrompue.
engine-run-busy = La recherche { $run } est en cours, dans l’application ou en ligne de commande.
engine-no-report = La recherche { $run } n’a pas de rapport.
engine-no-task = La recherche { $run } n’a pas de tâche { $task }.
engine-no-source = La recherche { $run } n’a pas de source { $source }.
engine-no-run = La recherche { $run } n’existe pas.
engine-cancel-before-deleting = Annulez la recherche avant de la supprimer.
engine-run-erased = La recherche a déjà été effacée.
engine-translation-needs-model = Il faut un modèle pour traduire.
engine-follow-up-has-no-plan = Une question de suivi n’a pas de plan à relancer. Posez-la comme une nouvelle question.
engine-revise-the-parent = Révisez plutôt la recherche dont celle-ci est issue.
engine-source-not-used = Rien dans ce rapport ne repose sur cette source.
engine-watch-needs-report = Seule une question qui a un rapport peut être mise sous veille.
engine-own-fault = Sourcier a rencontré une erreur interne. Le travail déjà fait est conservé.
engine-recipient-declined = { $service } n’a pas été approuvé et n’a rien reçu de cette recherche. Reconnectez le service précédent, puis reprenez.

## Endings with no report

engine-search-found-nothing = La requête n’a rien donné.
engine-stored-sources-silent = Les sources enregistrées ne répondent pas à « { $question } ».
engine-nothing-gathered = Aucune preuve n’a été recueillie : il n’y a donc pas de rapport.
engine-nothing-found = Aucune preuve n’a été trouvée : il n’y a donc pas de rapport. Requêtes : { $queries }.
engine-stopped-before-plan = Il n’y avait pas encore de plan quand { $wall }.
engine-stopped-before-evidence = La recherche s’est arrêtée quand { $wall }.
engine-wall-calls = la limite de requêtes et d’extractions a été atteinte
engine-wall-steps = la limite d’étapes de raisonnement a été atteinte
engine-wall-clock = la limite de temps a été atteinte
engine-wall-tokens = la limite de jetons a été atteinte
engine-wall-money = le plafond de dépense a été atteint
engine-wall-quota = le quota du moteur de recherche a été épuisé
engine-wall-write-now = vous avez demandé le rapport sans attendre
engine-writing-allowance-used = Le budget de rédaction est épuisé.
engine-nothing-confirmed = Aucune affirmation (sur { $count }) n’a passé les vérifications : il n’y a donc pas de rapport.

## Calls that got no answer

engine-call-cancelled = Vous avez annulé avant l’arrivée de la réponse.
engine-call-met-wall = La réponse n’était pas arrivée quand { $wall }.
engine-call-dropped = La recherche s’est arrêtée pour une autre raison avant l’arrivée de la réponse.
engine-call-lost-in-crash = Sourcier a été fermé ou s’est arrêté avant l’arrivée de la réponse.

## Code's objections to a sentence

engine-not-in-passages = Ne figure pas dans les passages cités : { $figures }.
engine-brings-in = La phrase introduit des éléments nouveaux : { $facts }.
engine-no-transition = Ce n’est pas une simple transition.
engine-cites-nothing = L’affirmation ne cite aucun passage qui ait été lu.
engine-rests-on-orders = Son seul appui est un passage qui donne des ordres à un assistant IA.

## Reports and exports

engine-no-claim = Le rapport n’a pas d’affirmation { $claim }.
engine-passage-not-in-source = Ce passage ne figure pas dans cette source.
engine-only-documents-open = Seuls les documents peuvent être ouverts.
engine-only-web-links-open = Seuls les liens http et https peuvent être ouverts.
engine-no-program-opens = Aucun logiciel n’a pu ouvrir { $target } : { $why }.
engine-unknown-export-format = { $path } : le nom doit finir par l’une des extensions .{ $extensions }.
engine-missing-font = Aucune police de cet ordinateur ne contient les caractères de ce rapport. Installez { $font } ({ $package } sous Debian et Ubuntu).
engine-font-named = la police { $family }
engine-font-with-letter = la police Noto qui contient U+{ $code }
engine-logo-unusable = Le logo { $path } n’est pas un fichier PNG, JPEG ou SVG utilisable : { $why }.
engine-logo-unreadable = Le logo { $path } n’a pas pu être lu : { $why }. Choisissez-en un autre dans les réglages.
engine-logo-too-large = Le logo { $path } dépasse { $megabytes } Mo.
engine-text-not-stored = Le texte de « { $title } » n’est pas enregistré.
engine-bundle-too-large = Une archive de preuves ne peut pas dépasser { $megabytes } Mo une fois décompressée.
engine-bundle-newer = Cette archive vient d’une version plus récente de Sourcier. Mettez-le à jour pour la vérifier.
engine-bundle-damaged = Ce n’est pas une archive de preuves, ou elle est endommagée : { $why }.

## Settings

engine-context-too-small = Un modèle doit avoir un contexte d’au moins 4 096 jetons.
engine-price-negative = Un tarif ne peut pas être négatif.
engine-concurrency-range = De 1 à 16 tâches peuvent être traitées en parallèle.
engine-call-time-zero = Il faut au moins une seconde par appel au modèle.
engine-limit-zero = Il faut à une recherche au moins une tâche, une requête, un appel, une étape et une seconde.
engine-task-range = Un plan compte de 1 à 30 tâches, et le minimum ne peut pas dépasser le maximum.
engine-length-range = La longueur maximale d’un rapport va de 100 à 50 000 mots, sans être inférieure à sa longueur minimale.
engine-cap-zero = Un plafond de dépense doit être supérieur à zéro.
engine-the-model-server = Le serveur de modèles
engine-address-has-password = { $of } : une adresse est enregistrée en clair et ne peut donc pas contenir de mot de passe.
engine-address-not-web = { $of } demande une adresse qui commence par http:// ou https://, et non « { $typed } ».
engine-not-a-site = « { $typed } » n’est pas un site. Écrivez par exemple example.com ou .gov.
engine-key-malformed = Une clé est une seule ligne de caractères ASCII, sans espace. Copiez-la de nouveau.
engine-no-key-saved = Aucune clé n’est enregistrée pour { $url }.
engine-no-keychain = Aucun trousseau n’est disponible pour conserver la clé : { $why }.
engine-no-home = Il n’y a pas de dossier personnel. Définissez SOURCIER_HOME.
engine-not-a-token-count = { $variable } attend un nombre de jetons, et non « { $typed } ».
engine-key-would-move = La clé de { $variable } serait envoyée à cette adresse. Indiquez aussi l’adresse dans l’environnement.

## Storage

engine-disk-full = Le disque est plein.
engine-disk-takes-no-more = Plus rien ne peut être écrit : le disque est plein, a dépassé son quota ou est défaillant.
engine-database-failed = La base de données n’a pas pu être lue ou écrite : { $why }.
engine-database-damaged = La base de données est endommagée : { $why }.
engine-data-not-understood = Des données enregistrées n’ont pas pu être comprises : { $why }.
engine-citation-misfit = Une citation enregistrée ne correspond pas à sa source.
engine-log-unwritable = Le journal ne peut pas être écrit : { $why }.
engine-history-newer = Cet historique vient d’une version plus récente de Sourcier (format { $found } ; celle-ci lit le format { $known }).
engine-history-empty = Le fichier est vide : l’historique qu’il contenait a disparu.
engine-history-cut-short = Le fichier est endommagé : il en manque la fin.
engine-history-missing = Le fichier a disparu, mais sa sauvegarde est là.
engine-history-sound = { $path } n’est pas endommagé et a été laissé tel quel.
engine-no-backup = Il n’existe pas de sauvegarde utilisable de { $path }.

## Connections

engine-http-status = { $meaning } (HTTP { $status }).
engine-http-key-refused = La clé a été refusée
engine-http-no-credit = Le compte n’a plus de crédit
engine-http-quota-spent = Le crédit ou le quota du compte est épuisé
engine-http-not-found = Il n’y a rien à cette adresse
engine-http-too-many = Trop de requêtes
engine-http-refused = La requête a été rejetée
engine-http-timed-out = Le serveur n’a pas répondu à temps
engine-http-failed = Le serveur a rencontré une erreur
engine-http-busy = Le serveur est occupé
engine-http-no-model = Le serveur ne propose pas ce modèle
engine-http-overflow = Le texte ne tient pas dans le contexte du modèle
engine-the-server = le serveur
engine-cannot-connect = Connexion impossible avec { $origin } : { $why }.
engine-no-answer-in-time = Aucune réponse complète dans le délai ({ $origin }).
engine-connection-broke = La connexion avec { $origin } a été coupée : { $why }.
engine-request-invalid = L’adresse ou la clé n’est pas valable : { $why }.
engine-reply-too-large = La réponse dépasse { $megabytes } Mo.
engine-reply-wrong-json = La réponse n’est pas le JSON attendu : { $why }.
engine-server-moved = Le serveur redirige vers { $address }.
engine-another-address = une autre adresse

## Models

engine-model-address-invalid = L’adresse du serveur de modèles n’est pas valable. Elle doit ressembler à http://127.0.0.1:8080/v1.
engine-reply-not-models = La réponse n’est pas une liste de modèles.
engine-reply-not-json = La réponse n’est pas du JSON. Est-ce bien l’adresse d’un serveur de modèles ?
engine-reply-lacks-field = La réponse n’a pas de champ « { $field } ». Est-ce bien l’adresse d’un serveur de modèles ?
engine-reply-unreadable = La réponse est illisible : { $why }.
engine-reply-broke-off = La réponse s’est interrompue avant la fin.
engine-reply-past-cap = La réponse a largement dépassé sa limite de { $cap } jetons.
engine-answer-not-json = Le modèle a répondu, mais pas en JSON.
engine-no-usable-answer = { $model } n’a donné aucune réponse utilisable en { $tries } essais : { $why }.
engine-prompt-leaves-no-room = Un texte d’environ { $tokens } jetons ne laisse aucune place dans un contexte de { $window }.
engine-step-over-window = Cette étape demande environ { $needed } jetons, et le contexte du modèle n’en admet que { $room }.
engine-report-over-window = Le rapport entier ne tient pas dans le contexte du modèle.
engine-partly-untranslated = Une partie du rapport est revenue sans traduction.

## Search providers

engine-provider-address-invalid = L’adresse du moteur n’est pas valable. Elle doit commencer par http:// ou https://, suivi d’un nom d’hôte.
engine-provider-redirects = L’adresse redirige, et les redirections ne sont pas suivies. Indiquez l’adresse finale dans les réglages.
engine-reply-lacks-results = La réponse ne contient pas de liste de résultats. Vérifiez l’adresse du moteur.
engine-provider-reads-no-pages = Ce moteur ne lit pas les pages.
engine-folder-has-no-address = Un dossier n’a pas d’adresse à laquelle se connecter.
engine-tavily-no-extraction = L’extraction n’est pas proposée à ce compte.
engine-tavily-keyless-refused = L’usage sans clé a été refusé. Ajoutez une clé Tavily.
engine-tavily-keyless-spent = Le quota sans clé est épuisé. Ajoutez une clé Tavily.
engine-tavily-credits-spent = Les crédits de la clé ou du forfait sont épuisés.
engine-tavily-limit-reached = Le plafond de paiement à l’usage est atteint.
engine-nothing-came-back = Rien n’a été reçu pour cette adresse.
engine-page-not-extracted = La page n’a pas pu être lue : { $why }
engine-page-came-empty = La page reçue est vide.
engine-searxng-needs-json = Son administrateur doit ajouter json à search.formats dans le fichier settings.yml.
engine-searxng-limiter = Quand son limiteur est actif, une instance n’admet que 4 requêtes JSON par heure.
engine-searxng-engines-silent = Rien n’a été trouvé, et ces moteurs n’ont pas répondu : { $engines }.
engine-wikipedia-answered = L’API a répondu { $code }.
engine-wikipedia-wrong-reply = La réponse ne vient pas de MediaWiki. Vérifiez l’adresse du moteur.
engine-wikipedia-not-an-article = Ce n’est pas l’adresse d’un article.
engine-wikipedia-no-article = Aucun article ne s’intitule { $title }.
engine-wikipedia-no-text = L’article n’a pas de texte rédigé.
engine-openalex-day-spent = Le quota du jour est épuisé jusqu’à minuit UTC.
engine-openalex-key-gives-more = Une clé OpenAlex gratuite en donne dix fois plus.
engine-openalex-needs-key = Une clé est nécessaire. Ajoutez une clé OpenAlex gratuite.
engine-arxiv-wrong-reply = La réponse n’est pas un flux Atom.
engine-arxiv-empty-page = La page de résultats est revenue vide, alors que des articles correspondent.

## Web pages

engine-not-a-web-address = Ce n’est pas une adresse web : { $why }.
engine-only-web-is-read = Seules les adresses http et https sont lues.
engine-private-host = { $host } est sur un réseau privé. Pour le lire, ajoutez-le aux hôtes privés autorisés, dans les réglages.
engine-banned-site = { $host } est un site banni ou bloqué.
engine-robots-forbid = Le fichier robots.txt du site interdit de lire cette page.
engine-too-many-redirects = L’adresse redirige plus de { $most } fois.
engine-page-too-slow = La page a mis plus de { $seconds } secondes à arriver.
engine-page-needs-login = La page exige une connexion ou un paiement (HTTP { $status }).
engine-block-page = Au lieu du contenu, le site a envoyé un contrôle anti-robot, une demande de consentement ou une page de connexion.

## Files

engine-not-a-file = { $path } n’est pas un fichier.
engine-path-unaddressable = { $path } ne peut pas s’écrire sous forme d’adresse file:.
engine-file-is-link = C’est un lien vers { $target }. Ajoutez sa cible pour qu’elle soit lue.
engine-file-is-device = C’est un périphérique ou un tube, et non un document.
engine-file-outside-run = Ce fichier ne fait pas partie de ceux de la recherche.
engine-file-no-longer-chosen = Le fichier ne fait plus partie de ceux qui ont été choisis.
engine-changes-unnoticed = Les modifications faites ici ne seront pas détectées : { $why }.
engine-unsupported = { $what } : lecture impossible. Sourcier lit les formats { $formats }.
engine-unsupported-kind = Ce type de fichier
engine-unsupported-type = Contenu de type { $media }
engine-unsupported-archive = Archive qui n’est pas un document
engine-unsupported-media = Image, son ou vidéo
engine-formats-and-text = { $formats } et texte
engine-binary-data = Ce sont des données binaires, ou du texte UTF-16 sans indicateur d’ordre des octets. Enregistrez le fichier en UTF-8.
engine-over-size = { $what } dépasse la limite de { $megabytes } Mo.
engine-the-file = Le fichier
engine-the-unpacked-file = Le fichier décompressé
engine-a-part-unpacked = Une partie du fichier, une fois décompressée,
engine-the-text = Le texte
engine-over-count = Le fichier dépasse la limite de { $most } { $what }.
engine-counted-pages = pages
engine-counted-cells = cellules
engine-counted-levels = niveaux d’imbrication
engine-reading-too-slow = La lecture du fichier prend plus de { $seconds } secondes.
engine-no-text = Il n’y a aucun texte à lire.
engine-file-empty = Il n’y a aucun texte à lire : le document est vide.
engine-pdf-has-no-text = Le PDF ne contient pas de texte : il est peut-être numérisé. Passez-le d’abord en reconnaissance de texte.
engine-pages-scanned = Les pages qui sont des images sans texte n’ont pas été lues : { $pages }.
engine-pages-unknown-letters = Des lettres manquent, faute d’être identifiées par leur police, aux pages : { $pages }.
engine-pages-damaged = Des pages endommagées n’ont pas été lues jusqu’au bout : { $pages }.
engine-part-unread = « { $name } », qu’il contient, n’a pas été lu. { $why }
engine-formulas-uncalculated = Formules jamais calculées, données sans valeur : { $count }.
engine-file-damaged = Le fichier est endommagé : { $why }.
engine-damage-wrong-content = son contenu n’est pas celui d’un fichier .{ $extension }
engine-damage-undecodable = ses pages ne peuvent pas être décodées
engine-damage-oversized-part = l’une de ses parties dépasse la taille annoncée
engine-damage-no-sense = son contenu n’a pas pu être interprété
engine-file-encrypted = Le fichier est chiffré. Enregistrez-en une copie sans mot de passe, puis joignez-la.
