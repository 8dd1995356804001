import { useCallback, useEffect, useState } from "react";
import { backend } from "../backend";
import { Button, IconButton } from "../controls/Button";
import { Awaiting } from "../controls/FailureNote";
import { useLoaded } from "../controls/hooks";
import { Icon } from "../controls/Icon";
import { go, place } from "../state/navigation";
import { historyVersion } from "../state/runs";
import { useStore } from "../state/store";
import { t } from "../words/catalogue";
import { Filters, noFilter, type Filter } from "./Filters";
import { HistoryList } from "./HistoryList";
import { IndexProgress, UnreadableCount } from "./IndexProgress";

const PAGE = 60;
const TYPING_PAUSE_MS = 150;

export function Sidebar() {
  const { page } = useStore(place);
  const [typed, setTyped] = useState("");
  const [text, setText] = useState("");
  const [filter, setFilter] = useState<Filter | null>(null);
  const [limit, setLimit] = useState(PAGE);
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const version = useStore(historyVersion);
  const { status, from, to } = filter ?? noFilter;
  // One more than is shown tells whether there is more to show.
  const history = useLoaded(
    useCallback(
      () => backend.history({ text, status, from, to, series: null, offset: 0, limit: limit + 1 }),
      [text, status, from, to, limit],
    ),
    version,
  );
  const watches = useLoaded(backend.watches, version);
  const narrowed = Boolean(text || status || from || to);

  function clear() {
    setTyped("");
    setFilter(null);
  }

  return (
    <nav className="sidebar" aria-label={t("common-history")}>
      <Button
        className="new-question"
        icon="plus"
        aria-current={page === "ask" && "page"}
        onClick={() => go({ page: "ask" })}
      >
        {t("common-new-question")}
      </Button>
      <div className="search" role="search">
        <Icon name="search" />
        <input
          id="history-search"
          type="search"
          dir="auto"
          aria-label={t("history-search")}
          placeholder={t("history-search-placeholder")}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <IconButton
          icon="filter"
          label={t("history-filters")}
          aria-expanded={filter !== null}
          onClick={() => setFilter(filter ? null : noFilter)}
        />
      </div>
      <div className="history">
        {filter && <Filters filter={filter} onChange={setFilter} />}
        {!history.value ? (
          <Awaiting {...history} />
        ) : history.value.length === 0 ? (
          <div className="empty">
            <p role="status">{narrowed ? t("history-no-match") : t("history-empty")}</p>
            {narrowed && (
              <Button look="link" onClick={clear}>
                {t("history-clear-filters")}
              </Button>
            )}
          </div>
        ) : (
          <HistoryList runs={history.value.slice(0, limit)} watches={watches.value ?? []} unfolded={narrowed} />
        )}
        {history.value && history.value.length > limit && (
          <Button look="quiet" onClick={() => setLimit(limit + PAGE)}>
            {t("history-show-more")}
          </Button>
        )}
      </div>
      <div className="sidebar-foot">
        <IndexProgress />
        <UnreadableCount />
        <Button
          look="quiet"
          icon="sliders"
          aria-current={page === "settings" && "page"}
          onClick={() => go({ page: "settings", tab: "integrations" })}
        >
          {t("common-settings")}
        </Button>
      </div>
    </nav>
  );
}
