import type { HistoryFilter, Period } from "../bindings";
import { optionsOf, Select, TextField } from "../controls/fields";
import { namesOf, t } from "../words/catalogue";

export interface Filter extends Pick<HistoryFilter, "status" | "from" | "to"> {
  span: Period | "between" | null;
}

export const noFilter: Filter = { status: null, span: null, from: null, to: null };

const DAYS = { day: 1, week: 7, month: 31, year: 366, between: 31 };

export function Filters({ filter, onChange }: { filter: Filter; onChange: (filter: Filter) => void }) {
  const change = (changed: Partial<Filter>) => onChange({ ...filter, ...changed });
  return (
    <div className="filters">
      <Select
        labelHidden
        label={t("history-status")}
        value={filter.status}
        options={[[null, t("history-any-status")], ...optionsOf(namesOf("status"))]}
        onChange={(status) => change({ status })}
      />
      <Select<Filter["span"]>
        labelHidden
        label={t("history-date")}
        value={filter.span}
        options={[[null, t("history-any-date")], ...optionsOf(namesOf("period")), ["between", t("history-between")]]}
        onChange={(span) =>
          change({ span, from: span && daysAgo(DAYS[span]), to: span === "between" ? daysAgo(0) : null })
        }
      />
      {filter.span === "between" && (
        <>
          <TextField
            type="date"
            max="9999-12-31"
            label={t("history-from")}
            value={filter.from ?? ""}
            onChange={(from) => change({ from: from || null })}
          />
          <TextField
            type="date"
            max="9999-12-31"
            label={t("history-to")}
            value={filter.to ?? ""}
            onChange={(to) => change({ to: to || null })}
          />
        </>
      )}
    </div>
  );
}

function daysAgo(days: number) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days)).toISOString().slice(0, 10);
}
