import { useState } from "react";
import type { SearchOptions } from "../bindings";
import { optionsOf, Select, Switch, TextField } from "../controls/fields";
import { readList } from "../controls/typed";
import { changeDraft, draft, type Draft } from "../state/draft";
import { useSetup } from "../state/settings";
import { useStore } from "../state/store";
import { periodNames } from "../words/common";
import { languageOptions } from "../words/format";
import { t } from "./words";

export function Options() {
  const { search, language, no_model } = useStore(draft);
  const { readiness } = useSetup();
  const change = (changed: Partial<SearchOptions>) => changeDraft({ search: { ...search, ...changed } });
  return (
    <div className="options">
      <Select
        label={t.topic}
        value={search.news ? "news" : "general"}
        options={optionsOf({ general: t.general, news: t.news })}
        onChange={(topic) => change({ news: topic === "news" })}
      />
      <Select
        label={t.period}
        value={search.period}
        options={[[null, t.anyTime], ...optionsOf(periodNames)]}
        onChange={(period) => change({ period })}
      />
      <Select
        label={t.depth}
        value={search.advanced ? "advanced" : "basic"}
        options={optionsOf({ basic: t.basic, advanced: t.advanced })}
        onChange={(depth) => change({ advanced: depth === "advanced" })}
      />
      <Select
        label={t.language}
        value={language}
        options={[[null, t.asQuestion], ...languageOptions()]}
        onChange={(language) => changeDraft({ language })}
      />
      <Sites
        label={t.allowed}
        sites={search.allowed_domains}
        onChange={(allowed_domains) => change({ allowed_domains })}
      />
      <Sites
        label={t.blocked}
        sites={search.blocked_domains}
        onChange={(blocked_domains) => change({ blocked_domains })}
      />
      {readiness.model !== null && (
        <Switch
          label={t.briefOnly}
          hint={t.briefOnlyHint}
          on={no_model}
          onChange={(no_model) => changeDraft({ no_model })}
        />
      )}
    </div>
  );
}

/** How many options differ from the defaults, to be shown while they are folded away. */
export function chosenOptions({ search, language, no_model }: Draft) {
  const { news, period, advanced, allowed_domains, blocked_domains } = search;
  return [news, period, advanced, allowed_domains.length, blocked_domains.length, language, no_model].filter(Boolean)
    .length;
}

function Sites({ label, sites, onChange }: { label: string; sites: string[]; onChange: (sites: string[]) => void }) {
  const [typed, setTyped] = useState(sites.join(", "));
  return (
    <TextField
      label={label}
      placeholder="example.org, example.com"
      spellCheck={false}
      value={typed}
      onChange={(text) => {
        setTyped(text);
        onChange(readList(text));
      }}
    />
  );
}
