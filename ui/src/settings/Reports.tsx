import { backend } from "../backend";
import type { Layout } from "../bindings";
import { Button, IconButton } from "../controls/Button";
import { optionsOf, Select, Switch } from "../controls/fields";
import { SavedField } from "../controls/SavedField";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { fileName } from "../words/format";
import { Section } from "./Section";

export function Reports() {
  const { paper, organisation, logo, quote_appendix } = useSetup().settings.layout;
  const change = (changed: Partial<Layout>) => changeSettings(({ layout }) => ({ layout: { ...layout, ...changed } }));

  async function chooseLogo() {
    const [logo] = await backend.choosePaths("logo");
    if (logo) await change({ logo });
  }

  return (
    <Section heading={t("settings-layout")}>
      <div className="setting">
        <div className="field-row">
          <SavedField
            label={t("settings-organisation")}
            hint={t("settings-organisation-hint")}
            value={organisation ?? ""}
            save={(name) => change({ organisation: name || null })}
          />
          <Select
            label={t("settings-paper")}
            value={paper}
            options={optionsOf({ a4: "A4", letter: t("settings-letter") })}
            onChange={(paper) => attempt(() => change({ paper }))}
          />
        </div>
      </div>
      <div className="setting">
        <div className="setting-head">
          <div>
            <h3>{t("settings-logo")}</h3>
            <p className="hint">{logo === null ? t("settings-logo-hint") : fileName(logo)}</p>
          </div>
          <div className="row">
            <Button onClick={() => attempt(chooseLogo)}>{t("settings-choose-logo")}</Button>
            {logo !== null && (
              <IconButton
                icon="close"
                label={t("common-remove", { what: fileName(logo) })}
                onClick={() => attempt(() => change({ logo: null }))}
              />
            )}
          </div>
        </div>
      </div>
      <div className="setting">
        <Switch
          label={t("settings-appendix")}
          hint={t("settings-appendix-hint")}
          on={quote_appendix}
          onChange={(quote_appendix) => attempt(() => change({ quote_appendix }))}
        />
      </div>
    </Section>
  );
}
