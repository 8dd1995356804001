### The window's words. After a change of ids or arguments, refresh ui/src/words/ids.ts as its first line says.

## Everywhere

common-new-question = New question
common-history = History
common-settings = Settings
common-skip-to-content = Skip to content
common-cannot-start = Sourcier could not start
common-drop-here = Drop files or folders to research them
common-loading = Loading…
common-open = Open
common-close = Close
common-cancel = Cancel
common-save = Save
common-add = Add
common-copy = Copy
common-copied = Copied to the clipboard
common-ready-to-copy = Ready to copy
common-dismiss = Dismiss
common-notifications = Notifications
common-try-again = Try again
common-technical-detail = Technical detail
common-open-integrations = Open Integrations
common-open-sources = Open Files and sites
common-open-logs = Open logs
common-unknown = unknown
common-not-a-number = Type a number, with no unit.
common-not-whole = Type a whole number, such as 12000.
common-ambiguous-number = That comma could mark thousands or decimals. Leave it out, or use a point.
common-at-least = The least is { $least }.
common-too-great = That number is too great.
common-remove = Remove { $what }
common-labelled = { $label }: { $text }

## Asking a question

ask-heading = What do you want to find out?
ask-promise = Every statement in the report leads to the words that support it.
ask-question = Question
ask-placeholder = Ask a question. You can paste addresses, or drop files here.
ask-research = Research
ask-mode = Mode
ask-mode-summary =
    { $minutes ->
        [one] { $model } will write { $least } to { $most } words, in at most { $minutes } minute.
       *[other] { $model } will write { $least } to { $most } words, in at most { $minutes } minutes.
    }
ask-no-model = No model is connected, so you will get an evidence brief: the best passages, quoted and cited.
ask-brief-chosen = You will get an evidence brief: the best passages, quoted and cited.
ask-connect-model = Connect a model
ask-options = Options
ask-topic = Topic
ask-general = General
ask-news = News
ask-period = Period
ask-any-time = Any time
ask-depth = Search depth
ask-basic = Basic
ask-advanced = Advanced
ask-language = Report language
ask-as-question = As the question
ask-allowed = Only these sites
ask-blocked = Not these sites
ask-brief-only = Evidence brief only
ask-brief-only-hint = Quote the best passages, and use no model.
ask-search-in = Search in
ask-add-folder = Add folder
ask-add-files = Add files
ask-ways-to-start = Ways to start
ask-try-manual = Try it on the manual
ask-try-manual-hint = Ask Sourcier’s own manual how it checks claims. No search leaves this computer.
ask-manual-question = How does Sourcier check that a claim is supported by its sources?
ask-manual-question-in-english = How does Sourcier check that a claim is supported by its sources?
ask-try-keyless = Search the web with no key
ask-try-keyless-hint = Use Tavily’s small free allowance. Your queries go to Tavily.
ask-connect-provider = Connect a search provider
ask-connect-provider-hint = { $others } or { $last }.

## The first run

first-run-welcome = Welcome to Sourcier
first-run-intro = Ask a question, approve the plan, and get a report in which every statement leads to its source. Choose who will write it; you can change this later.
first-run-local = A model on this computer
first-run-local-hint = Private and free. Choose one to test it and begin.
first-run-looking = Looking for Ollama, LM Studio and llama-server…
first-run-none-found = None was found. Start Ollama, LM Studio or llama-server, then look again.
first-run-look-again = Look again
first-run-hosted = A key for a hosted model
first-run-hosted-hint = The key is kept in this computer’s keychain.
first-run-connect = Connect
first-run-choose-model = Choose a model to test it and begin.
first-run-none = No model
first-run-none-hint = Get evidence briefs: the best passages from your files or the web, quoted and cited. It needs no key.
first-run-start-without = Start with no model
first-run-already-set = { $model } is already connected.
first-run-continue = Continue

## History

history-search = Search history
history-search-placeholder = Search
history-filters = Filters
history-status = Status
history-any-status = Any status
history-date = Date
history-any-date = Any date
history-between = Between two dates
history-from = From
history-to = To
history-clear-filters = Clear search and filters
history-pinned = Pinned
history-recent = Recent
history-empty = Your questions and reports will be kept here.
history-no-match = No run matches.
history-show-more = Show more
history-related =
    { $runs ->
        [one] { $runs } related run
       *[other] { $runs } related runs
    }
history-watched = Watched
history-actions-for = Actions for { $title }
history-pin = Pin
history-unpin = Unpin
history-rename = Rename…
history-rename-title = Rename this run
history-name = Name
history-delete = Delete
history-deleted = Deleted “{ $title }”
history-undo = Undo
history-indexing = Indexing files: { $done } of { $total }
history-unreadable =
    { $files ->
        [one] { $files } file could not be read in full
       *[other] { $files } files could not be read in full
    }

## A run's page

run-views = Views of this run
run-more-actions = More actions
run-evidence-brief = Evidence brief
run-open-parent = Open the earlier run
run-run-again = Run again
run-same-plan = With the same plan
run-edited-plan = Edit the plan first…
run-edit-question = Edit the question
run-cancel-run = Cancel run
run-write-now = Write now with what you have
run-resume = Resume
run-interrupted = This run was interrupted. Nothing that it found is lost, and it can go on from where it stopped.
run-rejected = You rejected the plan. Nothing was searched.
run-cancelled = You cancelled this run, so it has no report.
run-plan-waits = The plan is ready. Nothing is searched until you approve it.
run-questions-wait = A detail or two would sharpen the plan.
run-review-plan = Review the plan
run-recipients-wait =
    { $count ->
        [0] This run waits for your approval to go on.
        [one] This run would now go to a service that you have not approved for it. Nothing is sent until you do.
       *[other] This run would now go to services that you have not approved for it. Nothing is sent until you do.
    }
run-review-recipients = Review the recipients
run-declined = You declined, so nothing was sent. The earlier report is unchanged.
run-answer-questions = Answer the questions
run-stored-sources-lack = The stored sources do not answer this question.
run-stored-sources = Stored sources
run-research-anew = Start new research
run-retrying-in = Trying again in { $seconds } s.

run-brief = Brief
run-tasks = Tasks
run-tasks-ended =
    { $all ->
        [one] { $ended } of { $all } task
       *[other] { $ended } of { $all } tasks
    }
run-no-tasks-yet = The tasks will appear here once the plan is approved.
run-no-tasks = No task was worked.
run-added = Added
run-after = After { $tasks }
run-searches =
    { $count ->
        [one] { $count } search
       *[other] { $count } searches
    }
run-pages-read =
    { $count ->
        [one] { $count } page read
       *[other] { $count } pages read
    }
run-pages-unread = { $count } unread
run-queries = Queries
run-pages = Pages
run-round = Round { $round }
run-still-missing = Still missing
run-cancel-task = Cancel task { $task }
run-redo-task = Redo task { $task }
run-add-task = Add a task
run-add-task-placeholder = Another sub-question to research
run-add-task-hint = Makes a revision. Sections that do not depend on it stay word for word.
run-follow-up = Follow-up question
run-follow-up-placeholder = Ask a follow-up question
run-follow-up-hint = Answered from this run’s stored sources, with checked citations.
run-ask = Ask

run-usage = Usage against the limits
run-calls = Calls
run-steps = Steps
run-time = Time
run-tokens = Tokens
run-cost = Cost
run-credits =
    { $count ->
        [one] { $count } credit
       *[other] { $count } credits
    }
run-no-calls = No outside call has been made.
run-calls-intro = Every outside call. Open one to see exactly what was sent.
run-call-count =
    { $count ->
        [one] { $count } call
       *[other] { $count } calls
    }
run-attempt = Attempt { $number }
run-cost-at-most = at most { $cost }
run-tokens-in-out = { $input } tokens in, { $output } out
run-sent-to = Sent to { $service }

run-attachment = Report file
run-page-count =
    { $count ->
        [one] { $count } page
       *[other] { $count } pages
    }
run-change-count =
    { $count ->
        [0] No change
        [one] { $count } change
       *[other] { $count } changes
    }
run-open-pdf = Open PDF
run-save-as = Save as
run-saved = Saved { $file }
run-report-actions = More report actions
run-copy-markdown = Copy as Markdown
run-show-in-folder = Show in folder
run-english-pdf = Make an English PDF
run-bundle-title = Include your own files?
run-bundle-warning = The bundle holds the whole text of each cited source. Whoever receives it can read these files of yours in full:
run-bundle-confirm = Include them and save
run-translate = Translate…
run-translate-title = Translate this report
run-translate-confirm = Translate
run-language = Language
run-translate-hint = Citations and figures are checked again. Quotes stay in their own language.

run-watch = Watch…
run-watch-title = Watch this question
run-watch-hint = Sourcier runs the same plan again while it is open, and catches up once after it was closed. You are notified only when something changed.
run-how-often = How often
run-watch-cap = Spending cap for each run ($)
run-no-cap = No cap
run-start-watching = Start watching
run-stop-watching = Stop watching
run-watching =
    { $every ->
        [daily] Watched daily, next { $next }
        [weekly] Watched weekly, next { $next }
       *[monthly] Watched monthly, next { $next }
    }

run-tab-changes = What changed
run-tab-report = Report
run-tab-evidence = Evidence
run-tab-tasks = Tasks
run-tab-calls = Calls

## Clarifying, and approving the plan

plan-clarify-title = Before planning
plan-own-answer = Or type your own answer
plan-skip = Skip
plan-continue = Continue
plan-title = Proceed with this plan?
plan-approve = Approve
plan-reject = Reject
plan-task = Task { $task }
plan-task-placeholder = A sub-question
plan-task-reads = Task { $task } reads
plan-move-up = Move task { $task } up
plan-move-down = Move task { $task } down
plan-remove-task = Remove task { $task }
plan-needs-task = A plan needs at least one task.
plan-ask-new-plan = Ask for a new plan
plan-comment = What should change?
plan-replan = Plan again
plan-estimate = Estimate
plan-estimate-text =
    About { $calls ->
        [one] { $calls } search or extraction
       *[other] { $calls } searches and extractions
    }, and { $model_calls ->
        [one] { $model_calls } model call
       *[other] { $model_calls } model calls
    }.
plan-estimate-outdated = This is for the plan as proposed.
plan-limits = Limits
plan-steps =
    { $count ->
        [one] { $count } reasoning step
       *[other] { $count } reasoning steps
    }
plan-minutes =
    { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
plan-tokens =
    { $count ->
        [one] { $count } token
       *[other] { $count } tokens
    }
plan-at-most = At most { $limits }.
plan-who-receives = Who receives what
plan-on-this-computer = on this computer
plan-nothing-leaves = Nothing leaves this computer.
plan-file-text-leaves = Text from your own files will be sent to { $services }.

## Approving new recipients. There are none if the old settings were put back while the run waited.

recipients-title =
    { $count ->
        [0] Go on with this run?
        [one] Approve a new recipient?
       *[other] Approve new recipients?
    }
recipients-intro =
    { $count ->
        [0] The work would now go only to services that you already approved for this question.
        [one] The work would now go to a service that was not approved for this question.
       *[other] The work would now go to services that were not approved for this question.
    }
recipients-would-receive = Who would receive what
recipients-decline = Decline
recipients-decline-hint = If you decline, nothing is sent, and nothing already found is lost.

## The report, its evidence and its sources

report-checked =
    { $count ->
        [one] { $count } claim checked
       *[other] { $count } claims checked
    }
report-supported = { $count } supported
report-partial = { $count } partly supported
report-unjudged = { $count } not judged
report-removed = { $count } removed
report-sources =
    { $count ->
        [one] { $count } source
       *[other] { $count } sources
    }
report-unread =
    { $count ->
        [one] { $count } page unread
       *[other] { $count } pages unread
    }

report-quoted-brief = This is an evidence brief. Every sentence is quoted from a source; none was written by a model.
report-citation = Source { $source }
report-uncited = not cited in the report
report-page = page { $page }
report-sheet = sheet { $name }
report-independent =
    { $count ->
        [one] { $count } independent source
       *[other] { $count } independent sources
    }
report-analysis = Analysis
report-rests-on = Analysis, resting on these claims
report-computed = Computed
report-computed-how = Computed from the cited figures
report-quoted = Quoted
report-repaired = Rewritten once
report-struck = Struck by you
report-gives-orders = Addresses an AI assistant
report-gives-orders-hint = This passage gives orders to an AI assistant. It shows what the page says, not that the thing is so.
report-against-question = The sources contradict the question
report-sources-column = Sources
report-published = Published { $date }
report-retrieved = Retrieved { $date }
report-no-date = No publication date
report-excerpt = Excerpt only
report-retracted = Retracted
report-nothing-found = Nothing found
report-mode = Mode
report-writer = Writer
report-reader = Reader
report-judge = Judge
report-providers = Searched in
report-pages-read = Pages read
report-cost = Cost
report-queries = Queries

report-stored-source = Stored source
report-stored-text = Stored text
report-close-source = Close the source
report-open-live = Open the live page
report-open-file = Open the file
report-source-actions = Source actions
report-earlier = Show earlier text
report-later = Show later text
report-trust-site = Always prefer { $site }
report-ban-site = Never use { $site } again
report-trusted = { $site } is now a trusted site
report-banned = { $site } is now a banned site
report-ban-source = Revise without this source…
report-ban-title = Revise without this source?
report-ban-hint = What rests on it is researched and written again. The other sections stay word for word, and this report stays in History.
report-revise = Revise

report-show = Claims to show
report-all = All ({ $count })
report-need-a-look = Need a look ({ $count })
report-nothing-to-look-at = No claim needs a look.
report-strike-hint = A struck claim is listed as left out, here and in exports.
report-strike = Strike
report-restore = Restore
report-not-in-report = Left out of the report

report-changes-since =
    { $changes ->
        [0] Nothing changed since { $date }
        [one] { $changes } change since { $date }
       *[other] { $changes } changes since { $date }
    }
report-changed = Changed
report-added = New
report-gone = Gone
report-unchanged = Unchanged
report-before = Before
report-now = Now
report-not-found-again = Not found by this run, but the source still says it
report-newly-cited = Newly cited, but the source already said it

## Settings

settings-saved-as-you-go = Changes are saved as you make them.
settings-overridden = The environment overrides some of these settings: { $variables }.
settings-models = Models
settings-search-providers = Search providers
settings-service = Service
settings-no-model = No model (evidence briefs only)
settings-same-as-writer = Same as the writer
settings-other-service = Other (OpenAI-compatible)
settings-hosted-steps = Create a key in your account, paste it below, then choose a model and test it.
settings-local-steps = Install the program, download a model and start its server, then choose the model and test it.
settings-other-steps = Give the server’s address, which usually ends in /v1, and a key if it needs one.
settings-get-key = Get a key
settings-get-program = Get the program
settings-address = Address
settings-model = Model
settings-model-unsaved = Choose a model to save this connection.
settings-list-models = List models
settings-available-models = Available models
settings-find-model = Find or type a model’s name
settings-no-models-listed = The server lists no model.
settings-use-typed = Use “{ $name }”
settings-context = Context size (tokens)
settings-ask-server = Ask the server
settings-test = Test
settings-test-of = Test { $what }
settings-model-works = It works: answered in { $seconds } s, with a context of { $context } tokens.
settings-stays-local = Prompts stay on this computer.
settings-provider-works = It works.
settings-credits-left =
    { $count ->
        [one] { $count } credit left.
       *[other] { $count } credits left.
    }
settings-key = API key
settings-optional-key = API key (optional)
settings-save-key = Save key
settings-forget-key = Forget key
settings-hold-key = Hold the key until I quit
settings-keyless = Try without a key
settings-keyless-hint = With no key, use Tavily’s small free allowance. It may be refused at any time.

settings-folders = Folders
settings-folders-hint = Kept indexed on this computer, and offered for every question. PDF, Word, Excel, PowerPoint, OpenDocument, RTF, EPUB, mail, CSV, HTML, Markdown and text files are read.
settings-add-folder = Add folder
settings-unreadable = Files that could not be read in full
settings-show-all = Show all { $count }
settings-trusted = Trusted sites
settings-trusted-hint = Preferred in choosing what to read.
settings-banned = Banned sites
settings-banned-hint = Never read, and never cited.
settings-hosts = Allowed private hosts
settings-hosts-hint = Sourcier reads no page on a private network, such as your intranet, unless its host is listed here.
settings-add-to = Add to { $name }

settings-research = Research
settings-always-ask = Always show the plan
settings-always-ask-hint = Otherwise a narrow factual question starts at once.
settings-concurrency = Tasks side by side
settings-concurrency-hint = 1 works them in order.
settings-call-seconds = Seconds for one model call
settings-call-seconds-hint = A slow local model needs more.
settings-limits = Limits of a run
settings-limits-hint = At a limit, research stops and the report is written with what was found.
settings-limit = Limit
settings-none = None
settings-prices = Prices
settings-prices-hint = Dollars for a million tokens, used when the service reports no cost. With no price, the cost shows as unknown.
settings-input = Input
settings-output = Output
settings-add-price = Add price
settings-credit-price = Dollars for one Tavily credit

settings-layout = Exported reports
settings-paper = Paper
settings-letter = US Letter
settings-organisation = Organisation
settings-organisation-hint = Printed in the title block.
settings-logo = Logo
settings-logo-hint = A PNG, JPEG or SVG file.
settings-choose-logo = Choose a logo
settings-appendix = Appendix of quotes
settings-appendix-hint = Gives the words that support each claim.

settings-window = Window
settings-language = Language
settings-system-language = As the system
settings-help = Help
settings-help-hint = Sourcier sends no telemetry. Diagnostics hold no keys and none of your research.
settings-copy-diagnostics = Copy diagnostics

settings-tab-integrations = Integrations
settings-tab-sources = Files and sites
settings-tab-limits = Limits
settings-tab-reports = Reports
settings-tab-general = General

settings-role-writer = Writer
settings-role-reader = Reader
settings-role-judge = Judge

settings-role-hint-writer = Plans the research and writes the report.
settings-role-hint-reader = Reads the pages. A cheaper model will do.
settings-role-hint-judge = Checks each claim against its passages.

## Search providers, by their names in the engine's registry. Each entry may be left out.

provider-name-wikipedia = Wikipedia

provider-hint-tavily = Web and news search, with page extraction.
provider-hint-searxng = Web search through a server that you run.
provider-hint-wikipedia = In the question’s language. Needs no key.
provider-hint-openalex = Scholarly papers, with retractions marked.
provider-hint-arxiv = Preprints. Needs no key.

provider-steps-tavily = Create an account, copy its key, paste it below and test it.
provider-steps-searxng = Add json to search.formats in the server’s settings.yml, then give its address.
provider-steps-wikipedia = In the address, { "{" }language{ "}" } stands for the question’s language.
provider-steps-openalex = It works with no key. A free key raises the daily allowance.
provider-steps-arxiv = Searches are spaced out, as arXiv asks.

provider-credit-wikipedia = Wikipedia’s text is by its contributors, under the CC BY-SA licence.
# The English is arXiv's own wording.
provider-credit-arxiv = Thank you to arXiv for use of its open access interoperability.

## Services, by their English labels in lower case. Any other keeps its label.

service-own-files = Own files
service-wikipedia = Wikipedia
service-openai-compatible-server = OpenAI-compatible server

## The engine's enums. Each id ends with the value as JSON spells it, and menus follow this order.

status-running = Running
status-waiting = Needs your answer
status-interrupted = Interrupted
status-done = Report ready
status-failed = No report
status-rejected = Plan rejected
status-cancelled = Cancelled

task-status-pending = Pending
task-status-in_progress = In progress
task-status-done = Done
task-status-failed = Failed
task-status-skipped = Skipped
task-status-cancelled = Cancelled

origin-asked = First run
origin-rerun = Re-run
origin-revision = Revision
origin-follow_up = Follow-up
origin-translation = Translation

mode-quick = Quick
mode-standard = Standard
mode-deep = Deep

period-day = Past day
period-week = Past week
period-month = Past month
period-year = Past year

wall-calls = Research stopped at the limit on calls.
wall-steps = Research stopped at the limit on reasoning steps.
wall-clock = Research stopped at the time limit.
wall-tokens = Research stopped at the limit on tokens.
wall-money = Research stopped at the spending cap.
wall-quota = Research stopped: the search quota is spent.
wall-write_now = Research stopped early, at your request.

notice-provider_failed = The run went on without its results.
notice-basic_search_used = An advanced search was refused, so a basic one was made.
notice-own_reader_used = The provider would not extract pages, so Sourcier read them itself.
notice-judge_unavailable = The judge was unavailable: some claims passed the automatic checks only.
notice-writer_unavailable = The writer gave nothing usable, so all or part of the report is the checked notes.
notice-reader_unavailable = The reader gave nothing usable for a task, so its best passages were quoted.

phase-planning = Planning
phase-indexing = Indexing your files
phase-researching = Researching
phase-reviewing = Looking for gaps
phase-writing = Writing the report
phase-checking = Checking every claim
phase-comparing = Comparing with the last report
phase-typesetting = Setting the PDF

scope-web = Web
scope-files = Own files

disclosed-question = your question
disclosed-queries = search queries
disclosed-addresses = the addresses of pages to read
disclosed-web_text = text from web pages
disclosed-file_text = text from your files

call-kind-search = Search
call-kind-extract = Extraction
call-kind-plan = Plan
call-kind-read = Reading
call-kind-review = Review
call-kind-write = Writing
call-kind-judge = Judging
call-kind-repair = Repair

format-pdf = PDF
format-docx = Word document
format-markdown = Markdown
format-csv = Claims as CSV
format-bibtex = Sources as BibTeX
format-ris = Sources as RIS
format-bundle = Evidence bundle

interval-daily = Daily
interval-weekly = Weekly
interval-monthly = Monthly

verdict-supported = Supported
verdict-partial = Partly supported
verdict-unsupported = Not supported
verdict-contradicted = Contradicted
verdict-unjudged = Not judged by a model

source-kind-official = Official
source-kind-scholarly = Scholarly
source-kind-news = News
source-kind-forum = Forum
source-kind-own_file = Own file

age-old = Old
age-undated = Undated

absence-source_no_longer_says = The source no longer says this
absence-source_not_reread = Not found, and the source could not be read again

key-state-missing = It will be kept in this computer’s keychain.
key-state-in_keychain = A key is saved in the keychain.
key-state-held_until_quit = A key is held until Sourcier quits.

limit-min_tasks = Fewest tasks in a plan
limit-max_tasks = Most tasks in a plan
limit-searches_per_task = Searches for each task
limit-extractions_per_task = Extractions for each task
limit-calls = Searches and extractions in all
limit-steps = Reasoning steps
limit-writing_calls = Writing and checking calls
limit-seconds = Minutes
limit-min_words = Fewest words
limit-max_words = Most words
limit-tokens = Tokens
limit-dollars = Spending cap ($)

## What went wrong, for each cause of a failure

cause-key_rejected = The key was refused
cause-no_keychain = This computer has no keychain
cause-unreachable = No connection could be made
cause-connection_lost = The connection was lost
cause-rate_limited = Too many requests
cause-out_of_credit = The credit or quota is spent
cause-server_error = The server had a fault
cause-timed_out = No answer came in time
cause-refused = The request was turned down
cause-model_not_found = The model was not found
cause-context_overflow = The text did not fit the model
cause-bad_answer = The answer could not be used
cause-no_model = No model is connected
cause-no_provider = There is nowhere to search
cause-no_evidence = No evidence was found
cause-limit_reached = A limit was reached before any evidence was found
cause-nothing_confirmed = No claim could be confirmed
cause-address_not_allowed = The address is not allowed
cause-disallowed_by_robots = The site asks not to be read by programs
cause-block_page = A login, consent or bot check hid the page
cause-no_text = It has no text: a scan or an empty page
cause-partly_read = Only part of it could be read
cause-encrypted = The file is protected by a password
cause-damaged = The file is damaged
cause-unsupported_format = This format cannot be read
cause-too_large = It is too large
cause-not_found = It could not be found
cause-invalid_input = That cannot be used as it is
cause-busy = The run is being worked on
cause-disk_full = The disk is full
cause-storage = Data could not be read or written
cause-newer_database = The history comes from a newer Sourcier
cause-file_locked = The file is open in another program
cause-missing_font = No installed font covers this text
cause-stopped = The call was stopped before its answer
cause-internal = Something went wrong in Sourcier

## What to do about it

advice-key_rejected = Copy the key again from your account, and paste it in.
advice-no_keychain = Sourcier never writes a key to a file. It can hold this one in memory until it quits.
advice-unreachable = Check the address, the network, and that the server is running.
advice-connection_lost = Check the network, then try again.
advice-rate_limited = Try again in a few minutes.
advice-out_of_credit = Add credit or a key, or choose another service.
advice-server_error = Try again in a few minutes.
advice-timed_out = Try again. A slow local model may need more time under Limits.
advice-refused = Check the service’s settings and what your account allows.
advice-model_not_found = Choose one of the models that the server lists.
advice-context_overflow = Set the model’s real context size in Integrations.
advice-bad_answer = Try again, or choose a more capable model.
advice-no_model = This needs a model. Connect one in Integrations.
advice-no_provider = Connect a search provider, or add your own files to the question.
advice-no_evidence = With no evidence there is no report. Reword the question, or add sources.
advice-limit_reached = Raise it in Settings, then run again.
advice-nothing_confirmed = Reword the question, or add sources.
advice-address_not_allowed = It is private, or on a banned or blocked site.
advice-disallowed_by_robots = Save the page from your browser and add the file.
advice-block_page = Save the page from your browser and add the file.
advice-no_text = Run text recognition on it, then add it again.
advice-partly_read = Look up what is missing in the original.
advice-encrypted = Add a copy that has no password.
advice-damaged = Save it again from the program that made it.
advice-unsupported_format = Save it in another format.
advice-too_large = Split it into smaller parts.
advice-not_found = It may have been moved or deleted.
advice-invalid_input = Correct it and try again.
advice-busy = It is going on here or on the command line. Wait for it, or cancel it there.
advice-disk_full = Free some space and try again. Nothing already stored was harmed.
advice-storage = Check the folder’s permissions. The logs say more.
advice-newer_database = Update Sourcier. The history was left untouched.
advice-file_locked = Close it there, then try again.
advice-missing_font = The report can be read here. For a PDF, install the font named below.
advice-stopped = The service may still charge for it, so it counts as spent.
advice-internal = Try again. The logs say more.
