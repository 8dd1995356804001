import { backend } from "../backend";
import { Button } from "../controls/Button";
import { optionsOf, Select } from "../controls/fields";
import { copy } from "../state/clipboard";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { common } from "../words/common";
import { Section } from "./Section";
import { t } from "./words";

export function General() {
  const { language } = useSetup().settings;
  return (
    <>
      <Section heading={t.window}>
        <div className="setting">
          <Select
            label={t.language}
            value={language}
            options={[[null, t.systemLanguage], ...optionsOf({ en: "English", fr: "Français" })]}
            onChange={(language) => attempt(() => changeSettings({ language }))}
          />
        </div>
      </Section>
      <Section heading={t.help} hint={t.helpHint}>
        <div className="setting">
          <div className="row">
            <Button onClick={() => attempt(backend.openLogs)}>{common.openLogs}</Button>
            <Button onClick={() => attempt(() => copy(backend.diagnostics()))}>{t.copyDiagnostics}</Button>
          </div>
        </div>
      </Section>
    </>
  );
}
