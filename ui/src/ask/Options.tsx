import { useState } from "react";
import type { SearchOptions } from "../bindings";
import { optionsOf, Select, Switch, TextField } from "../controls/fields";
import { readList } from "../controls/typed";
import { changeDraft, draft, type Draft } from "../state/draft";
import { useSetup } from "../state/settings";
import { useStore } from "../state/store";
import { namesOf, t } from "../words/catalogue";
import { languageOptions } from "../words/format";

export function Options() {
  const { search, language, no_model } = useStore(draft);
  const { readiness } = useSetup();
  const change = (changed: Partial<SearchOptions>) => changeDraft({ search: { ...search, ...changed } });
  return (
    <div className="options">
      <Select
        label={t("ask-topic")}
        value={search.news ? "news" : "general"}
        options={optionsOf({ general: t("ask-general"), news: t("ask-news") })}
        onChange={(topic) => change({ news: topic === "news" })}
      />
      <Select
        label={t("ask-period")}
        value={search.period}
        options={[[null, t("ask-any-time")], ...optionsOf(namesOf("period"))]}
        onChange={(period) => change({ period })}
      />
      <Select
        label={t("ask-depth")}
        value={search.advanced ? "advanced" : "basic"}
        options={optionsOf({ basic: t("ask-basic"), advanced: t("ask-advanced") })}
        onChange={(depth) => change({ advanced: depth === "advanced" })}
      />
      <Select
        label={t("ask-language")}
        value={language}
        options={[[null, t("ask-as-question")], ...languageOptions()]}
        onChange={(language) => changeDraft({ language })}
      />
      <Sites
        label={t("ask-allowed")}
        sites={search.allowed_domains}
        onChange={(allowed_domains) => change({ allowed_domains })}
      />
      <Sites
        label={t("ask-blocked")}
        sites={search.blocked_domains}
        onChange={(blocked_domains) => change({ blocked_domains })}
      />
      {readiness.model !== null && (
        <Switch
          label={t("ask-brief-only")}
          hint={t("ask-brief-only-hint")}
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
