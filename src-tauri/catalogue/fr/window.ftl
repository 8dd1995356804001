### The window's words. After a change of ids or arguments, refresh ui/src/words/ids.ts as its first line says.

## Everywhere

common-new-question = Nouvelle question
common-history = Historique
common-settings = Réglages
common-skip-to-content = Aller au contenu
common-cannot-start = Sourcier n’a pas pu démarrer
common-drop-here = Déposez des fichiers ou des dossiers pour les étudier
common-loading = Chargement…
common-open = Ouvrir
common-close = Fermer
common-cancel = Annuler
common-save = Enregistrer
common-add = Ajouter
common-copy = Copier
common-copied = Copié dans le presse-papiers
common-ready-to-copy = Prêt à copier
common-dismiss = Masquer
common-notifications = Notifications
common-try-again = Réessayer
common-technical-detail = Détail technique
common-open-integrations = Ouvrir les intégrations
common-open-sources = Ouvrir Fichiers et sites
common-open-logs = Ouvrir les journaux
common-unknown = inconnu
common-not-a-number = Saisissez un nombre, sans unité.
common-not-whole = Saisissez un nombre entier, comme 12000.
common-ambiguous-number = Cette virgule peut marquer les milliers ou les décimales. Retirez-la, ou mettez un point.
common-at-least = Le minimum est { $least }.
common-too-great = Ce nombre est trop grand.
common-remove = Retirer { $what }
common-labelled = { $label } : { $text }

## Asking a question

ask-heading = Que voulez-vous savoir ?
ask-promise = Chaque affirmation du rapport renvoie aux mots qui l’étayent.
ask-question = Question
ask-placeholder = Posez une question. Vous pouvez coller des adresses ou déposer des fichiers.
ask-research = Rechercher
ask-mode = Mode
ask-mode-summary =
    { $minutes ->
        [one] { $model } rédigera { $least } à { $most } mots, en { $minutes } minute au plus.
       *[other] { $model } rédigera { $least } à { $most } mots, en { $minutes } minutes au plus.
    }
ask-no-model = Aucun modèle n’est connecté : vous obtiendrez un dossier de preuves, fait des meilleurs passages, cités et sourcés.
ask-brief-chosen = Vous obtiendrez un dossier de preuves, fait des meilleurs passages, cités et sourcés.
ask-connect-model = Connecter un modèle
ask-options = Options
ask-topic = Sujet
ask-general = Général
ask-news = Actualité
ask-period = Période
ask-any-time = Toutes dates
ask-depth = Profondeur
ask-basic = Simple
ask-advanced = Avancée
ask-language = Langue du rapport
ask-as-question = Celle de la question
ask-allowed = Seulement ces sites
ask-blocked = Sauf ces sites
ask-brief-only = Dossier de preuves seulement
ask-brief-only-hint = Citer les meilleurs passages, sans aucun modèle.
ask-search-in = Chercher dans
ask-add-folder = Ajouter un dossier
ask-add-files = Ajouter des fichiers
ask-ways-to-start = Pour commencer
ask-try-manual = Essayer sur le manuel
ask-try-manual-hint = Demandez au manuel (en anglais) comment Sourcier vérifie. Aucune recherche sur le web.
# It names the manual's language, so that the model plans its search in English.
ask-manual-question = D’après son manuel en anglais, comment Sourcier vérifie-t-il qu’une affirmation est étayée par ses sources ?
# With no model, only English words find the manual's passages.
ask-manual-question-in-english = How does Sourcier check that a claim is supported by its sources?
ask-try-keyless = Chercher sur le web sans clé
ask-try-keyless-hint = Utilisez le petit quota gratuit de Tavily, qui recevra vos requêtes.
ask-connect-provider = Connecter un moteur
ask-connect-provider-hint = { $others } ou { $last }.

## The first run

first-run-welcome = Bienvenue dans Sourcier
first-run-intro = Posez une question, approuvez le plan, et obtenez un rapport dont chaque affirmation renvoie à sa source. Choisissez qui le rédigera ; vous pourrez changer d’avis.
first-run-local = Un modèle sur cet ordinateur
first-run-local-hint = Privé et gratuit. Choisissez-en un pour le tester et commencer.
first-run-looking = Recherche d’Ollama, de LM Studio et de llama-server…
first-run-none-found = Aucun n’a été trouvé. Lancez Ollama, LM Studio ou llama-server, puis cherchez de nouveau.
first-run-look-again = Chercher de nouveau
first-run-hosted = Une clé pour un modèle hébergé
first-run-hosted-hint = La clé est conservée dans le trousseau de cet ordinateur.
first-run-connect = Connecter
first-run-choose-model = Choisissez un modèle pour le tester et commencer.
first-run-none = Aucun modèle
first-run-none-hint = Obtenez des dossiers de preuves : les meilleurs passages de vos fichiers ou du web, cités et sourcés. Sans aucune clé.
first-run-start-without = Commencer sans modèle
first-run-already-set = { $model } est déjà connecté.
first-run-continue = Continuer

## History

history-search = Chercher dans l’historique
history-search-placeholder = Chercher
history-filters = Filtres
history-status = État
history-any-status = Tous les états
history-date = Date
history-any-date = Toutes dates
history-between = Entre deux dates
history-from = Du
history-to = Au
history-clear-filters = Effacer la recherche et les filtres
history-pinned = Épinglées
history-recent = Récentes
history-empty = Vos questions et vos rapports seront conservés ici.
history-no-match = Aucune recherche ne correspond.
history-show-more = Afficher la suite
history-related =
    { $runs ->
        [one] { $runs } recherche liée
       *[other] { $runs } recherches liées
    }
history-watched = Sous veille
history-actions-for = Actions pour { $title }
history-pin = Épingler
history-unpin = Désépingler
history-rename = Renommer…
history-rename-title = Renommer cette recherche
history-name = Nom
history-delete = Supprimer
history-deleted = Supprimé : « { $title } »
history-undo = Rétablir
history-indexing = Indexation : { $done } sur { $total }
history-unreadable =
    { $files ->
        [one] { $files } fichier illisible en tout ou en partie
       *[other] { $files } fichiers illisibles en tout ou en partie
    }

## A run's page

run-views = Vues de cette recherche
run-more-actions = Autres actions
run-evidence-brief = Dossier de preuves
run-open-parent = Ouvrir la recherche précédente
run-run-again = Relancer
run-same-plan = Avec le même plan
run-edited-plan = Modifier d’abord le plan…
run-edit-question = Modifier la question
run-cancel-run = Annuler la recherche
run-write-now = Rédiger avec ce qui est déjà trouvé
run-resume = Reprendre
run-interrupted = Cette recherche a été interrompue. Rien n’est perdu : elle peut reprendre là où elle s’est arrêtée.
run-rejected = Vous avez refusé le plan. Rien n’a été cherché.
run-cancelled = Vous avez annulé cette recherche ; elle n’a pas de rapport.
run-plan-waits = Le plan est prêt. Rien n’est cherché avant votre accord.
run-questions-wait = Une ou deux précisions affineraient le plan.
run-review-plan = Examiner le plan
run-recipients-wait =
    { $count ->
        [0] Cette recherche attend votre accord pour continuer.
        [one] Cette recherche irait désormais à un service que vous n’avez pas approuvé. Rien n’est envoyé avant votre accord.
       *[other] Cette recherche irait désormais à des services que vous n’avez pas approuvés. Rien n’est envoyé avant votre accord.
    }
run-review-recipients = Examiner les destinataires
run-declined = Vous avez refusé : rien n’a été envoyé. Le rapport précédent est inchangé.
run-answer-questions = Répondre aux questions
run-stored-sources-lack = Les sources conservées ne répondent pas à cette question.
run-stored-sources = Sources conservées
run-research-anew = Lancer une nouvelle recherche
run-retrying-in = Nouvel essai dans { $seconds } s.

run-brief = Cadrage
run-tasks = Tâches
run-tasks-ended =
    { $ended ->
        [one] { $ended } tâche sur { $all }
       *[other] { $ended } tâches sur { $all }
    }
run-no-tasks-yet = Les tâches apparaîtront ici une fois le plan approuvé.
run-no-tasks = Aucune tâche n’a été traitée.
run-added = Ajoutée
run-after = Après { $tasks }
run-searches =
    { $count ->
        [one] { $count } requête
       *[other] { $count } requêtes
    }
run-pages-read =
    { $count ->
        [one] { $count } page lue
       *[other] { $count } pages lues
    }
run-pages-unread =
    { $count ->
        [one] { $count } non lue
       *[other] { $count } non lues
    }
run-queries = Requêtes
run-pages = Pages
run-round = Tour { $round }
run-still-missing = Il manque encore
run-cancel-task = Annuler la tâche { $task }
run-redo-task = Refaire la tâche { $task }
run-add-task = Ajouter une tâche
run-add-task-placeholder = Une autre sous-question à étudier
run-add-task-hint = Crée une révision. Les sections qui n’en dépendent pas restent mot pour mot.
run-follow-up = Question de suivi
run-follow-up-placeholder = Posez une question de suivi
run-follow-up-hint = Réponse tirée des sources conservées, avec des citations vérifiées.
run-ask = Demander

run-usage = Consommation et limites
run-calls = Appels
run-steps = Étapes
run-time = Durée
run-tokens = Jetons
run-cost = Coût
run-credits =
    { $count ->
        [one] { $count } crédit
       *[other] { $count } crédits
    }
run-no-calls = Aucun appel extérieur n’a été fait.
run-calls-intro = Tous les appels extérieurs. Ouvrez-en un pour voir exactement ce qui a été envoyé.
run-call-count =
    { $count ->
        [one] { $count } appel
       *[other] { $count } appels
    }
run-attempt = Tentative { $number }
run-cost-at-most = au plus { $cost }
run-tokens-in-out = { $input } jetons en entrée, { $output } en sortie
run-sent-to = Envoyé à { $service }

run-attachment = Fichier du rapport
run-page-count =
    { $count ->
        [one] { $count } page
       *[other] { $count } pages
    }
run-change-count =
    { $count ->
        [0] Aucun changement
        [one] { $count } changement
       *[other] { $count } changements
    }
run-open-pdf = Ouvrir le PDF
run-save-as = Enregistrer sous
run-saved = { $file } est enregistré
run-report-actions = Autres actions sur le rapport
run-copy-markdown = Copier en Markdown
run-show-in-folder = Afficher dans le dossier
run-english-pdf = Faire un PDF en anglais
run-bundle-title = Inclure vos propres fichiers ?
run-bundle-warning = L’archive contient le texte entier de chaque source citée. Son destinataire pourra lire en entier ces fichiers :
run-bundle-confirm = Les inclure et enregistrer
run-translate = Traduire…
run-translate-title = Traduire ce rapport
run-translate-confirm = Traduire
run-language = Langue
run-translate-hint = Les citations et les chiffres sont revérifiés. Les extraits restent dans leur langue.

run-watch = Mettre sous veille…
run-watch-title = Mettre cette question sous veille
run-watch-hint = Sourcier relance le même plan tant qu’il est ouvert, et rattrape une fois son retard à la réouverture. Il ne vous prévient qu’en cas de changement.
run-how-often = Fréquence
run-watch-cap = Plafond de dépense par recherche ($)
run-no-cap = Aucun plafond
run-start-watching = Lancer la veille
run-stop-watching = Arrêter la veille
run-watching =
    { $every ->
        [daily] Veille quotidienne, prochaine : { $next }
        [weekly] Veille hebdomadaire, prochaine : { $next }
       *[monthly] Veille mensuelle, prochaine : { $next }
    }

run-tab-changes = Changements
run-tab-report = Rapport
run-tab-evidence = Preuves
run-tab-tasks = Tâches
run-tab-calls = Appels

## Clarifying, and approving the plan

plan-clarify-title = Avant d’établir le plan
plan-own-answer = Ou saisissez votre réponse
plan-skip = Passer
plan-continue = Continuer
plan-title = Poursuivre avec ce plan ?
plan-approve = Approuver
plan-reject = Refuser
plan-task = Tâche { $task }
plan-task-placeholder = Une sous-question
plan-task-reads = La tâche { $task } lit
plan-move-up = Monter la tâche { $task }
plan-move-down = Descendre la tâche { $task }
plan-remove-task = Retirer la tâche { $task }
plan-needs-task = Un plan doit compter au moins une tâche.
plan-ask-new-plan = Demander un autre plan
plan-comment = Que faut-il changer ?
plan-replan = Refaire le plan
plan-estimate = Estimation
plan-estimate-text =
    Environ { $calls ->
        [one] { $calls } requête ou extraction
       *[other] { $calls } requêtes et extractions
    }, et { $model_calls ->
        [one] { $model_calls } appel
       *[other] { $model_calls } appels
    } au modèle.
plan-estimate-outdated = Elle porte sur le plan proposé.
plan-limits = Limites
plan-steps =
    { $count ->
        [one] { $count } étape de raisonnement
       *[other] { $count } étapes de raisonnement
    }
plan-minutes =
    { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
plan-tokens =
    { $count ->
        [one] { $count } jeton
       *[other] { $count } jetons
    }
plan-at-most = Au plus { $limits }.
plan-who-receives = Qui reçoit quoi
plan-on-this-computer = sur cet ordinateur
plan-nothing-leaves = Rien ne quitte cet ordinateur.
plan-file-text-leaves = Du texte de vos fichiers sera envoyé à { $services }.

## Approving new recipients. There are none if the old settings were put back while the run waited.

recipients-title =
    { $count ->
        [0] Poursuivre cette recherche ?
        [one] Approuver un nouveau destinataire ?
       *[other] Approuver de nouveaux destinataires ?
    }
recipients-intro =
    { $count ->
        [0] Le travail n’irait plus qu’à des services que vous avez déjà approuvés pour cette question.
        [one] Le travail irait désormais à un service qui n’a pas été approuvé pour cette question.
       *[other] Le travail irait désormais à des services qui n’ont pas été approuvés pour cette question.
    }
recipients-would-receive = Qui recevrait quoi
recipients-decline = Refuser
recipients-decline-hint = Si vous refusez, rien n’est envoyé, et rien de ce qui a été trouvé n’est perdu.

## The report, its evidence and its sources

report-checked =
    { $count ->
        [one] { $count } affirmation vérifiée
       *[other] { $count } affirmations vérifiées
    }
report-supported =
    { $count ->
        [one] { $count } étayée
       *[other] { $count } étayées
    }
report-partial = { $count } en partie
report-unjudged =
    { $count ->
        [one] { $count } non jugée
       *[other] { $count } non jugées
    }
report-removed =
    { $count ->
        [one] { $count } retirée
       *[other] { $count } retirées
    }
report-sources =
    { $count ->
        [one] { $count } source
       *[other] { $count } sources
    }
report-unread =
    { $count ->
        [one] { $count } page non lue
       *[other] { $count } pages non lues
    }

report-quoted-brief = Ceci est un dossier de preuves. Chaque phrase est citée d’une source ; aucune n’a été rédigée par un modèle.
report-citation = Source { $source }
report-uncited = non citée dans le rapport
report-page = page { $page }
report-sheet = feuille { $name }
report-independent =
    { $count ->
        [one] { $count } source indépendante
       *[other] { $count } sources indépendantes
    }
report-analysis = Analyse
report-rests-on = Analyse, fondée sur ces affirmations
report-computed = Calculé
report-computed-how = Calculé à partir des chiffres cités
report-quoted = Citation
report-repaired = Réécrite une fois
report-struck = Rayée par vous
report-gives-orders = S’adresse à un assistant IA
report-gives-orders-hint = Ce passage donne des ordres à un assistant IA. Il montre ce que dit la page, non que la chose est vraie.
report-against-question = Les sources contredisent la question
report-sources-column = Sources
report-published = Publié le { $date }
report-retrieved = Consulté le { $date }
report-no-date = Sans date de publication
report-excerpt = Extrait seulement
report-retracted = Rétracté
report-nothing-found = Rien trouvé
report-mode = Mode
report-writer = Rédacteur
report-reader = Lecteur
report-judge = Juge
report-providers = Cherché dans
report-pages-read = Pages lues
report-cost = Coût
report-queries = Requêtes

report-stored-source = Source conservée
report-stored-text = Texte conservé
report-close-source = Fermer la source
report-open-live = Ouvrir la page en ligne
report-open-file = Ouvrir le fichier
report-source-actions = Actions sur la source
report-earlier = Afficher le texte précédent
report-later = Afficher la suite du texte
report-trust-site = Toujours préférer { $site }
report-ban-site = Ne plus jamais utiliser { $site }
report-trusted = { $site } est désormais un site de confiance
report-banned = { $site } est désormais un site banni
report-ban-source = Réviser sans cette source…
report-ban-title = Réviser sans cette source ?
report-ban-hint = Ce qui en dépend est recherché et rédigé de nouveau. Les autres sections restent mot pour mot, et ce rapport demeure dans l’historique.
report-revise = Réviser

report-show = Affirmations à afficher
report-all = Toutes ({ $count })
report-need-a-look = À examiner ({ $count })
report-nothing-to-look-at = Aucune affirmation n’est à examiner.
report-strike-hint = Une affirmation rayée figure comme écartée, ici et dans les exports.
report-strike = Rayer
report-restore = Rétablir
report-not-in-report = Écartée du rapport

report-changes-since =
    { $changes ->
        [0] Rien n’a changé depuis le { $date }
        [one] { $changes } changement depuis le { $date }
       *[other] { $changes } changements depuis le { $date }
    }
report-changed = Modifié
report-added = Nouveau
report-gone = Disparu
report-unchanged = Inchangé
report-before = Avant
report-now = Maintenant
report-not-found-again = Non retrouvé cette fois, mais la source le dit toujours
report-newly-cited = Nouvellement cité, mais la source le disait déjà

## Settings

settings-saved-as-you-go = Les modifications sont enregistrées au fur et à mesure.
settings-overridden = L’environnement remplace certains de ces réglages : { $variables }.
settings-models = Modèles
settings-search-providers = Moteurs de recherche
settings-service = Service
settings-no-model = Aucun modèle (dossiers de preuves seulement)
settings-same-as-writer = Comme le rédacteur
settings-other-service = Autre (compatible OpenAI)
settings-hosted-steps = Créez une clé dans votre compte, collez-la ci-dessous, puis choisissez un modèle et testez-le.
settings-local-steps = Installez le logiciel, téléchargez un modèle et lancez son serveur, puis choisissez le modèle et testez-le.
settings-other-steps = Indiquez l’adresse du serveur, qui finit en général par /v1, et une clé s’il en faut une.
settings-get-key = Obtenir une clé
settings-get-program = Obtenir le logiciel
settings-address = Adresse
settings-model = Modèle
settings-model-unsaved = Choisissez un modèle pour enregistrer cette connexion.
settings-list-models = Lister les modèles
settings-available-models = Modèles disponibles
settings-find-model = Chercher ou saisir un nom de modèle
settings-no-models-listed = Le serveur ne propose aucun modèle.
settings-use-typed = Utiliser « { $name } »
settings-context = Taille du contexte (jetons)
settings-ask-server = Demander au serveur
settings-test = Tester
settings-test-of = Tester { $what }
settings-model-works = Il fonctionne : réponse en { $seconds } s, contexte de { $context } jetons.
settings-stays-local = Les textes restent sur cet ordinateur.
settings-provider-works = Il fonctionne.
settings-credits-left =
    { $count ->
        [one] Il reste { $count } crédit.
       *[other] Il reste { $count } crédits.
    }
settings-key = Clé d’API
settings-optional-key = Clé d’API (facultative)
settings-save-key = Enregistrer la clé
settings-forget-key = Oublier la clé
settings-hold-key = Garder la clé jusqu’à la fermeture
settings-keyless = Essayer sans clé
settings-keyless-hint = Sans clé, utiliser le petit quota gratuit de Tavily. Il peut être refusé à tout moment.

settings-folders = Dossiers
settings-folders-hint = Indexés sur cet ordinateur et proposés pour chaque question. Les fichiers PDF, Word, Excel, PowerPoint, OpenDocument, RTF, EPUB, CSV, HTML, Markdown et texte sont lus, ainsi que les courriels.
settings-add-folder = Ajouter un dossier
settings-unreadable = Fichiers illisibles en tout ou en partie
settings-show-all = Afficher les { $count }
settings-trusted = Sites de confiance
settings-trusted-hint = Préférés dans le choix des pages à lire.
settings-banned = Sites bannis
settings-banned-hint = Jamais lus, jamais cités.
settings-hosts = Hôtes privés autorisés
settings-hosts-hint = Sourcier ne lit aucune page d’un réseau privé, comme votre intranet, si son hôte ne figure pas ici.
settings-add-to = Ajouter à { $name }

settings-research = Recherche
settings-always-ask = Toujours montrer le plan
settings-always-ask-hint = Sinon, une question factuelle simple démarre aussitôt.
settings-concurrency = Tâches en parallèle
settings-concurrency-hint = Avec 1, elles sont traitées dans l’ordre.
settings-call-seconds = Secondes par appel au modèle
settings-call-seconds-hint = Un modèle local lent en demande plus.
settings-limits = Limites d’une recherche
settings-limits-hint = À une limite, la recherche s’arrête et le rapport est rédigé avec ce qui a été trouvé.
settings-limit = Limite
settings-none = Aucune
settings-prices = Tarifs
settings-prices-hint = En dollars par million de jetons, si le service n’indique pas le coût. Sans tarif, le coût est dit inconnu.
settings-input = Entrée
settings-output = Sortie
settings-add-price = Ajouter le tarif
settings-credit-price = Dollars par crédit Tavily

settings-layout = Rapports exportés
settings-paper = Papier
settings-letter = Lettre US
settings-organisation = Organisation
settings-organisation-hint = Imprimée dans le bloc de titre.
settings-logo = Logo
settings-logo-hint = Un fichier PNG, JPEG ou SVG.
settings-choose-logo = Choisir un logo
settings-appendix = Annexe des citations
settings-appendix-hint = Donne les mots qui étayent chaque affirmation.

settings-window = Fenêtre
settings-language = Langue
settings-system-language = Celle du système
settings-help = Aide
settings-help-hint = Sourcier n’envoie aucune télémétrie. Le diagnostic ne contient ni clé ni texte de vos recherches.
settings-copy-diagnostics = Copier le diagnostic

settings-tab-integrations = Intégrations
settings-tab-sources = Fichiers et sites
settings-tab-limits = Limites
settings-tab-reports = Rapports
settings-tab-general = Général

settings-role-writer = Rédacteur
settings-role-reader = Lecteur
settings-role-judge = Juge

settings-role-hint-writer = Établit le plan et rédige le rapport.
settings-role-hint-reader = Lit les pages. Un modèle moins cher suffit.
settings-role-hint-judge = Confronte chaque affirmation à ses passages.

## Search providers, by their names in the engine's registry. Each entry may be left out.

provider-name-wikipedia = Wikipédia

provider-hint-tavily = Recherche sur le web et dans l’actualité, avec extraction des pages.
provider-hint-searxng = Recherche sur le web par un serveur que vous hébergez.
provider-hint-wikipedia = Dans la langue de la question. Sans clé.
provider-hint-openalex = Articles scientifiques, rétractations signalées.
provider-hint-arxiv = Prépublications. Sans clé.

provider-steps-tavily = Créez un compte, copiez sa clé, collez-la ci-dessous et testez-la.
provider-steps-searxng = Ajoutez json à search.formats dans le fichier settings.yml du serveur, puis indiquez son adresse.
provider-steps-wikipedia = Dans l’adresse, { "{" }language{ "}" } désigne la langue de la question.
provider-steps-openalex = Il fonctionne sans clé. Une clé gratuite relève le quota quotidien.
provider-steps-arxiv = Les requêtes sont espacées, comme arXiv le demande.

provider-credit-wikipedia = Les textes de Wikipédia sont l’œuvre de ses contributeurs, sous licence CC BY-SA.
# The English is arXiv's own wording.
provider-credit-arxiv = Merci à arXiv pour l’usage de son interopérabilité en libre accès.

## Services, by their English labels in lower case. Any other keeps its label.

service-own-files = Vos fichiers
service-wikipedia = Wikipédia
service-openai-compatible-server = Serveur compatible OpenAI

## The engine's enums. Each id ends with the value as JSON spells it, and menus follow this order.

status-running = En cours
status-waiting = Attend votre réponse
status-interrupted = Interrompue
status-done = Rapport prêt
status-failed = Sans rapport
status-rejected = Plan refusé
status-cancelled = Annulée

task-status-pending = En attente
task-status-in_progress = En cours
task-status-done = Terminée
task-status-failed = Échouée
task-status-skipped = Non traitée
task-status-cancelled = Annulée

origin-asked = Première recherche
origin-rerun = Relance
origin-revision = Révision
origin-follow_up = Question de suivi
origin-translation = Traduction

mode-quick = Rapide
mode-standard = Standard
mode-deep = Approfondi

period-day = Dernières 24 heures
period-week = 7 derniers jours
period-month = Mois écoulé
period-year = Année écoulée

wall-calls = La recherche s’est arrêtée à la limite d’appels.
wall-steps = La recherche s’est arrêtée à la limite d’étapes.
wall-clock = La recherche s’est arrêtée à la limite de temps.
wall-tokens = La recherche s’est arrêtée à la limite de jetons.
wall-money = La recherche s’est arrêtée au plafond de dépense.
wall-quota = La recherche s’est arrêtée : le quota est épuisé.
wall-write_now = La recherche s’est arrêtée plus tôt, à votre demande.

notice-provider_failed = La recherche a continué sans ses résultats.
notice-basic_search_used = Une recherche avancée a été refusée ; une recherche simple l’a remplacée.
notice-own_reader_used = Le fournisseur a refusé d’extraire les pages ; Sourcier les a lues lui-même.
notice-judge_unavailable = Le juge était indisponible : certaines affirmations n’ont passé que les contrôles automatiques.
notice-writer_unavailable = Le rédacteur n’a rien donné d’utilisable ; tout ou partie du rapport reprend les notes vérifiées.
notice-reader_unavailable = Le lecteur n’a rien donné d’utilisable pour une tâche ; ses meilleurs passages sont cités.

phase-planning = Préparation du plan
phase-indexing = Indexation de vos fichiers
phase-researching = Recherche en cours
phase-reviewing = Repérage des lacunes
phase-writing = Rédaction du rapport
phase-checking = Vérification des affirmations
phase-comparing = Comparaison avec le dernier rapport
phase-typesetting = Mise en page du PDF

scope-web = Web
scope-files = Vos fichiers

disclosed-question = votre question
disclosed-queries = les requêtes
disclosed-addresses = les adresses des pages à lire
disclosed-web_text = du texte de pages web
disclosed-file_text = du texte de vos fichiers

call-kind-search = Requête
call-kind-extract = Extraction
call-kind-plan = Plan
call-kind-read = Lecture
call-kind-review = Revue
call-kind-write = Rédaction
call-kind-judge = Jugement
call-kind-repair = Correction

format-pdf = PDF
format-docx = Document Word
format-markdown = Markdown
format-csv = Affirmations en CSV
format-bibtex = Sources en BibTeX
format-ris = Sources en RIS
format-bundle = Archive de preuves

interval-daily = Quotidienne
interval-weekly = Hebdomadaire
interval-monthly = Mensuelle

verdict-supported = Étayée
verdict-partial = En partie étayée
verdict-unsupported = Non étayée
verdict-contradicted = Contredite
verdict-unjudged = Non jugée par un modèle

source-kind-official = Officiel
source-kind-scholarly = Scientifique
source-kind-news = Presse
source-kind-forum = Forum
source-kind-own_file = Votre fichier

age-old = Ancien
age-undated = Non daté

absence-source_no_longer_says = La source ne le dit plus
absence-source_not_reread = Non retrouvé, et la source n’a pas pu être relue

key-state-missing = Elle sera conservée dans le trousseau de cet ordinateur.
key-state-in_keychain = Une clé est enregistrée dans le trousseau.
key-state-held_until_quit = Une clé est gardée jusqu’à la fermeture de Sourcier.

limit-min_tasks = Tâches d’un plan, au moins
limit-max_tasks = Tâches d’un plan, au plus
limit-searches_per_task = Requêtes par tâche
limit-extractions_per_task = Extractions par tâche
limit-calls = Requêtes et extractions en tout
limit-steps = Étapes de raisonnement
limit-writing_calls = Appels de rédaction et de vérification
limit-seconds = Minutes
limit-min_words = Mots, au moins
limit-max_words = Mots, au plus
limit-tokens = Jetons
limit-dollars = Plafond de dépense ($)

## What went wrong, for each cause of a failure

cause-key_rejected = La clé a été refusée
cause-no_keychain = Cet ordinateur n’a pas de trousseau
cause-unreachable = Connexion impossible
cause-connection_lost = La connexion a été perdue
cause-rate_limited = Trop de requêtes
cause-out_of_credit = Le crédit ou le quota est épuisé
cause-server_error = Le serveur a rencontré une erreur
cause-timed_out = Aucune réponse dans le délai
cause-refused = La requête a été rejetée
cause-model_not_found = Le modèle est introuvable
cause-context_overflow = Le texte dépasse la capacité du modèle
cause-bad_answer = La réponse est inutilisable
cause-no_model = Aucun modèle n’est connecté
cause-no_provider = Aucune source où chercher
cause-no_evidence = Aucune preuve n’a été trouvée
cause-limit_reached = Une limite a été atteinte avant toute preuve
cause-nothing_confirmed = Aucune affirmation n’a pu être confirmée
cause-address_not_allowed = L’adresse n’est pas autorisée
cause-disallowed_by_robots = Le site refuse la lecture par des programmes
cause-block_page = Une connexion ou un contrôle masquait la page
cause-no_text = Aucun texte : page vide ou numérisée
cause-partly_read = Seule une partie a pu être lue
cause-encrypted = Le fichier est protégé par un mot de passe
cause-damaged = Le fichier est endommagé
cause-unsupported_format = Ce format n’est pas pris en charge
cause-too_large = La taille dépasse la limite
cause-not_found = Élément introuvable
cause-invalid_input = Cette saisie n’est pas valable
cause-busy = La recherche est en cours de traitement
cause-disk_full = Le disque est plein
cause-storage = Lecture ou écriture impossible
cause-newer_database = L’historique vient d’une version plus récente
cause-file_locked = Le fichier est ouvert dans un autre logiciel
cause-missing_font = Aucune police installée ne couvre ce texte
cause-stopped = L’appel a été interrompu avant sa réponse
cause-internal = Sourcier a rencontré un problème

## What to do about it

advice-key_rejected = Copiez de nouveau la clé depuis votre compte, puis collez-la.
advice-no_keychain = Sourcier n’écrit jamais de clé dans un fichier. Il peut garder celle-ci en mémoire jusqu’à sa fermeture.
advice-unreachable = Vérifiez l’adresse, le réseau, et que le serveur est lancé.
advice-connection_lost = Vérifiez le réseau, puis réessayez.
advice-rate_limited = Réessayez dans quelques minutes.
advice-out_of_credit = Ajoutez du crédit ou une clé, ou choisissez un autre service.
advice-server_error = Réessayez dans quelques minutes.
advice-timed_out = Réessayez. Un modèle local lent peut demander plus de temps, dans Limites.
advice-refused = Vérifiez les réglages du service et ce que votre compte autorise.
advice-model_not_found = Choisissez l’un des modèles que le serveur propose.
advice-context_overflow = Indiquez la vraie taille de contexte du modèle dans les intégrations.
advice-bad_answer = Réessayez, ou choisissez un modèle plus performant.
advice-no_model = Il faut un modèle pour cela. Connectez-en un dans les intégrations.
advice-no_provider = Connectez un moteur de recherche, ou joignez vos fichiers à la question.
advice-no_evidence = Sans preuve, pas de rapport. Reformulez la question, ou ajoutez des sources.
advice-limit_reached = Relevez-la dans les réglages, puis relancez.
advice-nothing_confirmed = Reformulez la question, ou ajoutez des sources.
advice-address_not_allowed = Elle est privée, ou sur un site banni ou bloqué.
advice-disallowed_by_robots = Enregistrez la page depuis votre navigateur et joignez le fichier.
advice-block_page = Enregistrez la page depuis votre navigateur et joignez le fichier.
advice-no_text = Passez-la en reconnaissance de texte, puis joignez-la de nouveau.
advice-partly_read = Cherchez ce qui manque dans l’original.
advice-encrypted = Joignez une copie sans mot de passe.
advice-damaged = Enregistrez-le de nouveau depuis son logiciel d’origine.
advice-unsupported_format = Enregistrez-le dans un autre format.
advice-too_large = Découpez-le en parties plus petites.
advice-not_found = Il a peut-être été déplacé ou supprimé.
advice-invalid_input = Corrigez-la, puis réessayez.
advice-busy = Elle se poursuit ici ou en ligne de commande. Attendez sa fin, ou annulez-la.
advice-disk_full = Libérez de l’espace et réessayez. Rien de ce qui est enregistré n’a été abîmé.
advice-storage = Vérifiez les droits du dossier. Les journaux en disent plus.
advice-newer_database = Mettez Sourcier à jour. L’historique est resté intact.
advice-file_locked = Fermez-le, puis réessayez.
advice-missing_font = Le rapport reste lisible ici. Pour le PDF, installez la police indiquée ci-dessous.
advice-stopped = Le service peut tout de même le facturer : il est donc compté dans la dépense.
advice-internal = Réessayez. Les journaux en disent plus.
