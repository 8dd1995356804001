# What the engine says. Stored runs name these ids and variables, so a changed meaning takes a new id.

## Pieces

engine-outside-words = { $text }
engine-sequence = { $first } { $second }
engine-at = { $place }: { $what }
engine-quoted = "{ $text }"
engine-list = { $first }, { $rest }
engine-io-not-found = { $text }
engine-io-denied = { $text }
engine-io-disk-full = { $text }
engine-io-connection-refused = { $text }
engine-io-held-open = it is open in another program

## Questions and runs

engine-question-empty = The question is empty.
engine-too-long = That is { $length } characters long, and the limit is { $most }.
engine-not-a-language = "{ $typed }" is not a language. Give its two-letter code, such as en or fr.
engine-question-over-window = The question is too long for this model's window.
engine-nothing-to-search = No search provider is connected, and no folder was given.
engine-provider-not-connected = This provider is not connected.
engine-model-gone = This run uses a model, and none is connected now.
engine-new-plan-needs-model = A new plan needs a model. You can edit this one.
engine-task-count = A plan needs 1 to { $most } tasks.
engine-task-too-long = Task { $task } is over { $most } characters long.
engine-task-id-twice = Two tasks have the id { $id }.
engine-wrong-decision = That is not the decision that this run is waiting for.
engine-cap-needs-model-price = A spending cap needs the price of { $model }. Add it in Settings and resume, or remove the cap and ask again.
engine-cap-needs-credit-price = A spending cap needs the price of a { $provider } credit. Add it in Settings and resume, or remove the cap and ask again.
engine-run-not-waiting = Run { $run } is not waiting for a decision.
engine-run-not-interrupted = Run { $run } was not interrupted.
engine-run-busy = Run { $run } is being worked, in the app or on the command line.
engine-no-report = Run { $run } has no report.
engine-no-task = Run { $run } has no task { $task }.
engine-no-source = Run { $run } has no source { $source }.
engine-no-run = There is no run { $run }.
engine-cancel-before-deleting = Cancel the run before you delete it.
engine-run-erased = The run has already been erased.
engine-translation-needs-model = A translation needs a model.
engine-follow-up-has-no-plan = A follow-up has no plan to run again. Ask it as a new question.
engine-revise-the-parent = Revise the run that this one came from.
engine-source-not-used = Nothing in this report rests on that source.
engine-watch-needs-report = Only a question that has a report can be watched.
engine-own-fault = Sourcier met a fault of its own. What was done so far is kept.
engine-recipient-declined = { $service } was not approved, and was sent nothing of this run. Connect the earlier service, and resume.

## Endings with no report

engine-search-found-nothing = The search found nothing.
engine-stored-sources-silent = The stored sources do not answer "{ $question }".
engine-nothing-gathered = No evidence was gathered, so there is no report.
engine-nothing-found = No evidence was found, so there is no report. Searched: { $queries }.
engine-stopped-before-plan = There was no plan yet when { $wall }.
engine-stopped-before-evidence = Research stopped when { $wall }.
engine-wall-calls = the limit on searches and extractions was reached
engine-wall-steps = the limit on reasoning steps was reached
engine-wall-clock = the time limit was reached
engine-wall-tokens = the limit on tokens was reached
engine-wall-money = the spending cap was reached
engine-wall-quota = the search provider's quota is spent
engine-wall-write-now = the analyst asked for the report at once
engine-writing-allowance-used = The allowance for writing is used up.
engine-nothing-confirmed = None of the { $count } claims passed its checks, so there is no report.

## Calls that got no answer

engine-call-cancelled = The analyst cancelled before the answer came.
engine-call-met-wall = The answer had not come when { $wall }.
engine-call-dropped = The run stopped for another reason before the answer came.
engine-call-lost-in-crash = Sourcier quit or crashed before the answer came.

## Code's objections to a sentence

engine-not-in-passages = Not in the cited passages: { $figures }.
engine-brings-in = It brings in { $facts }.
engine-no-transition = It is no transition.
engine-cites-nothing = It cites no passage that was read.
engine-rests-on-orders = Its only support is a passage that gives orders to an assistant.

## Reports and exports

engine-no-claim = The report has no claim { $claim }.
engine-passage-not-in-source = That passage is not in this source.
engine-only-documents-open = Only documents are opened.
engine-only-web-links-open = Only http and https links are opened.
engine-no-program-opens = No program could open { $target }: { $why }.
engine-unknown-export-format = { $path }: the name must end in one of .{ $extensions }.
engine-missing-font = No font on this computer has this report's letters. Install { $font } ({ $package } on Debian and Ubuntu).
engine-font-named = the font { $family }
engine-font-with-letter = the Noto font that has U+{ $code }
engine-logo-unusable = The logo { $path } is not a usable PNG, JPEG or SVG file: { $why }.
engine-logo-unreadable = The logo { $path } could not be read: { $why }. Choose another in Settings.
engine-logo-too-large = The logo { $path } is larger than { $megabytes } MB.
engine-text-not-stored = The text of "{ $title }" is not stored.
engine-bundle-too-large = A bundle may hold at most { $megabytes } MB unpacked.
engine-bundle-newer = A newer Sourcier made this bundle. Update to verify it.
engine-bundle-damaged = This is not an evidence bundle, or it is damaged: { $why }.

## Settings

engine-context-too-small = A model needs a context of at least 4,096 tokens.
engine-price-negative = A price cannot be negative.
engine-concurrency-range = From 1 to 16 tasks can run side by side.
engine-call-time-zero = A model call needs at least one second.
engine-limit-zero = A run needs at least one task, search, call, step and second.
engine-task-range = A plan has 1 to 30 tasks, the fewest first.
engine-length-range = A report's longest length is 100 to 50,000 words, and not under its shortest.
engine-cap-zero = A spending cap must be above zero.
engine-the-model-server = The model server
engine-address-has-password = { $of }: an address is stored in the clear, so it cannot hold a password.
engine-address-not-web = { $of } needs an address that starts with http:// or https://, not "{ $typed }".
engine-not-a-site = “{ $typed }” is not a site. Write one such as example.com or .gov.
engine-key-malformed = A key is one line of ASCII characters with no spaces. Copy it again.
engine-no-key-saved = No key is saved for { $url }.
engine-no-keychain = No keychain is available to keep the key: { $why }.
engine-no-home = There is no home folder. Set SOURCIER_HOME.
engine-not-a-token-count = { $variable } is a number of tokens, not "{ $typed }".
engine-key-would-move = The key in { $variable } would be sent to this address. Give the address in the environment too.

## Storage

engine-disk-full = The disk is full.
engine-disk-takes-no-more = Nothing more can be written: the disk is full, over its quota, or failing.
engine-database-failed = The database could not be read or written: { $why }.
engine-database-damaged = The database is damaged: { $why }.
engine-data-not-understood = Stored data could not be understood: { $why }.
engine-citation-misfit = A stored citation does not fit its source.
engine-log-unwritable = The log cannot be written: { $why }.
engine-history-newer = This history was written by a newer Sourcier (format { $found }; this one reads { $known }).
engine-history-empty = The file is empty, so the history that it held is gone.
engine-history-cut-short = The file is damaged: its end is missing.
engine-history-missing = The file is missing, though a backup of it is there.
engine-history-sound = { $path } is not damaged, so it was left as it is.
engine-no-backup = There is no usable backup of { $path }.

## Connections

engine-http-status = { $meaning } (HTTP { $status }).
engine-http-key-refused = The key was refused
engine-http-no-credit = The account has no credit left
engine-http-quota-spent = The account's credit or quota is spent
engine-http-not-found = Nothing is at this address
engine-http-too-many = Too many requests
engine-http-refused = The request was refused
engine-http-timed-out = The server timed out
engine-http-failed = The server failed
engine-http-busy = The server is busy
engine-http-no-model = The server has no such model
engine-http-overflow = The prompt does not fit the model's context
engine-the-server = the server
engine-cannot-connect = Could not connect to { $origin }: { $why }.
engine-no-answer-in-time = No complete answer came from { $origin } in time.
engine-connection-broke = The connection to { $origin } broke: { $why }.
engine-request-invalid = The address or the key is not valid: { $why }.
engine-reply-too-large = The reply is over { $megabytes } MB.
engine-reply-wrong-json = The reply is not the JSON expected: { $why }.
engine-server-moved = The server has moved to { $address }.
engine-another-address = another address

## Models

engine-model-address-invalid = The model server's address is not valid. It should look like http://127.0.0.1:8080/v1.
engine-reply-not-models = The reply is not a list of models.
engine-reply-not-json = The reply is not JSON. Is this a model server's address?
engine-reply-lacks-field = The reply has no `{ $field }`. Is this a model server's address?
engine-reply-unreadable = The reply cannot be read: { $why }.
engine-reply-broke-off = The reply stopped before its end.
engine-reply-past-cap = The reply went on far past its limit of { $cap } tokens.
engine-answer-not-json = The model answered, but not with JSON.
engine-no-usable-answer = { $model } gave no usable answer in { $tries } tries: { $why }.
engine-prompt-leaves-no-room = A prompt of about { $tokens } tokens leaves no room in a context of { $window }.
engine-step-over-window = This step needs about { $needed } tokens, and the model's context has room for { $room }.
engine-report-over-window = The whole report does not fit the model's window.
engine-partly-untranslated = Part of the report came back untranslated.

## Search providers

engine-provider-address-invalid = The provider's address is not valid. It must start with http:// or https:// and a host.
engine-provider-redirects = It redirects, and redirects are not followed. Give the final address in Settings.
engine-reply-lacks-results = The reply has no list of results. Check the provider's address.
engine-provider-reads-no-pages = This provider does not read pages.
engine-folder-has-no-address = A folder has no address to connect to.
engine-tavily-no-extraction = Extraction is not offered to this account.
engine-tavily-keyless-refused = Use without a key was refused. Add a Tavily key.
engine-tavily-keyless-spent = The allowance for use without a key is spent. Add a Tavily key.
engine-tavily-credits-spent = The credits of the key or the plan are spent.
engine-tavily-limit-reached = The pay-as-you-go limit is reached.
engine-nothing-came-back = Nothing came back for this address.
engine-page-not-extracted = The page could not be read: { $why }
engine-page-came-empty = The page came back empty.
engine-searxng-needs-json = Its owner must add `json` to `search.formats` in settings.yml.
engine-searxng-limiter = With its limiter on, an instance allows 4 searches an hour in JSON.
engine-searxng-engines-silent = Nothing was found, and these engines did not answer: { $engines }.
engine-wikipedia-answered = The API answered { $code }.
engine-wikipedia-wrong-reply = The reply is not MediaWiki's. Check the provider's address.
engine-wikipedia-not-an-article = This is not an article's address.
engine-wikipedia-no-article = There is no article named { $title }.
engine-wikipedia-no-text = The article has no running text.
engine-openalex-day-spent = The day's allowance is spent until midnight UTC.
engine-openalex-key-gives-more = A free OpenAlex key gives ten times as much.
engine-openalex-needs-key = A key is required. Add a free OpenAlex key.
engine-arxiv-wrong-reply = The reply is not an Atom feed.
engine-arxiv-empty-page = The page of results came back empty, though papers match.

## Web pages

engine-not-a-web-address = Not a web address: { $why }.
engine-only-web-is-read = Only http and https addresses are read.
engine-private-host = { $host } is on a private network. To read it, add it to the allowed hosts in Settings.
engine-banned-site = { $host } is a banned or blocked site.
engine-robots-forbid = The site's robots.txt forbids reading this page.
engine-too-many-redirects = The address redirects more than { $most } times.
engine-page-too-slow = The page took over { $seconds } seconds.
engine-page-needs-login = The page needs a login or a payment (HTTP { $status }).
engine-block-page = The site sent a bot check, a consent wall or a login page instead of the content.

## Files

engine-not-a-file = { $path } is not a file.
engine-path-unaddressable = { $path } cannot be written as a file: address.
engine-file-is-link = This is a link to { $target }. Add that to have it read.
engine-file-is-device = This is a device or a pipe, not a document.
engine-file-outside-run = This is not among the files of the run.
engine-file-no-longer-chosen = The file is no longer among those chosen.
engine-changes-unnoticed = Changes here will not be noticed: { $why }.
engine-unsupported = { $what } cannot be read. Sourcier reads { $formats }.
engine-unsupported-kind = This kind of file
engine-unsupported-type = Content of type { $media }
engine-unsupported-archive = An archive that is not a document
engine-unsupported-media = A picture, a sound or a video
engine-formats-and-text = { $formats } and text
engine-binary-data = This is binary data, or UTF-16 text without a byte-order mark. Save it as UTF-8.
engine-over-size = { $what } is over the limit of { $megabytes } MB.
engine-the-file = The file
engine-the-unpacked-file = The unpacked file
engine-a-part-unpacked = A part of the file, once unpacked,
engine-the-text = The text
engine-over-count = The file is over the limit of { $most } { $what }.
engine-counted-pages = pages
engine-counted-cells = cells
engine-counted-levels = levels of nesting
engine-reading-too-slow = Reading the file takes over { $seconds } seconds.
engine-no-text = There is no text to read.
engine-file-empty = There is no text to read: it is empty.
engine-pdf-has-no-text = The PDF has no text: it may be a scan. Run OCR on it first.
engine-pages-scanned = Pages that are pictures with no text were not read: { $pages }.
engine-pages-unknown-letters = Some letters are missing, because a font does not say what they are, on pages: { $pages }.
engine-pages-damaged = Damaged pages were not read to their end: { $pages }.
engine-part-unread = “{ $name }”, which it contains, was not read. { $why }
engine-formulas-uncalculated = Formulas that were never calculated are given without a value: { $count }.
engine-file-damaged = The file is damaged: { $why }.
engine-damage-wrong-content = its content is not that of a .{ $extension } file
engine-damage-undecodable = its pages cannot be decoded
engine-damage-oversized-part = a part is larger than it claims
engine-damage-no-sense = the parser could not make sense of it
engine-file-encrypted = The file is encrypted. Save a copy without the password, and add that.
