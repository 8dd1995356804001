import type * as Shapes from "../bindings";
import { optionsOf, Switch } from "../controls/fields";
import { SavedField } from "../controls/SavedField";
import { readNumber, readOptionalNumber, writeNumber } from "../controls/typed";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { namesOf, t } from "../words/catalogue";
import { Prices } from "./Prices";
import { Section } from "./Section";

const COUNT = { whole: true, least: 1 };

export function Limits() {
  const { settings } = useSetup();
  return (
    <>
      <Section heading={t("settings-research")}>
        <div className="setting">
          <Switch
            label={t("settings-always-ask")}
            hint={t("settings-always-ask-hint")}
            on={settings.always_ask}
            onChange={(always_ask) => attempt(() => changeSettings({ always_ask }))}
          />
        </div>
        <div className="setting">
          <div className="field-row">
            <SavedField
              label={t("settings-concurrency")}
              hint={t("settings-concurrency-hint")}
              inputMode="numeric"
              value={writeNumber(settings.concurrency)}
              save={(typed) => changeSettings({ concurrency: readNumber(typed, COUNT) })}
            />
            <SavedField
              label={t("settings-call-seconds")}
              hint={t("settings-call-seconds-hint")}
              inputMode="numeric"
              value={writeNumber(settings.model_call_seconds)}
              save={(typed) => changeSettings({ model_call_seconds: readNumber(typed, COUNT) })}
            />
          </div>
        </div>
      </Section>
      <Section heading={t("settings-limits")} hint={t("settings-limits-hint")}>
        <table className="grid">
          <thead>
            <tr>
              <th scope="col">{t("settings-limit")}</th>
              {optionsOf(namesOf("mode")).map(([mode, name]) => (
                <th key={mode} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {optionsOf(namesOf("limit")).map(([limit, name]) => (
              <tr key={limit}>
                <th scope="row">{name}</th>
                {optionsOf(namesOf("mode")).map(([mode]) => (
                  <td key={mode}>
                    <Limit mode={mode} limit={limit} value={settings[mode][limit]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
      <Prices />
    </>
  );
}

function Limit({ mode, limit, value }: { mode: Shapes.Mode; limit: keyof Shapes.Limits; value: number | null }) {
  function read(typed: string) {
    if (limit === "dollars") return readOptionalNumber(typed);
    if (limit === "tokens") return readOptionalNumber(typed, COUNT);
    return limit === "seconds"
      ? Math.round(readNumber(typed, { least: 0.1 }) * 60)
      : readNumber(typed, { whole: true });
  }
  return (
    <SavedField
      labelHidden
      label={`${t(`limit-${limit}`)}, ${t(`mode-${mode}`)}`}
      placeholder={value === null ? t("settings-none") : undefined}
      inputMode="decimal"
      value={writeNumber(limit === "seconds" && value !== null ? value / 60 : value)}
      save={(typed) => {
        const changed = { [limit]: read(typed) };
        return changeSettings((now) => ({ [mode]: { ...now[mode], ...changed } }));
      }}
    />
  );
}
