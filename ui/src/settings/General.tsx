import { backend } from "../backend";
import { Button } from "../controls/Button";
import { optionsOf, Select } from "../controls/fields";
import { copy } from "../state/clipboard";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { Section } from "./Section";

export function General() {
  const { language } = useSetup().settings;
  return (
    <>
      <Section heading={t("settings-window")}>
        <div className="setting">
          <Select
            label={t("settings-language")}
            value={language}
            options={[[null, t("settings-system-language")], ...optionsOf({ en: "English", fr: "Français" })]}
            onChange={(language) => attempt(() => changeSettings({ language }))}
          />
        </div>
      </Section>
      <Section heading={t("settings-help")} hint={t("settings-help-hint")}>
        <div className="setting">
          <div className="row">
            <Button onClick={() => attempt(backend.openLogs)}>{t("common-open-logs")}</Button>
            <Button onClick={() => attempt(() => copy(backend.diagnostics()))}>{t("settings-copy-diagnostics")}</Button>
          </div>
        </div>
      </Section>
    </>
  );
}
