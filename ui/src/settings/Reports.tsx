import { backend } from "../backend";
import type { Layout } from "../bindings";
import { Button, IconButton } from "../controls/Button";
import { optionsOf, Select, Switch } from "../controls/fields";
import { SavedField } from "../controls/SavedField";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { common } from "../words/common";
import { fileName } from "../words/format";
import { Section } from "./Section";
import { t } from "./words";

export function Reports() {
  const { paper, organisation, logo, quote_appendix } = useSetup().settings.layout;
  const change = (changed: Partial<Layout>) => changeSettings(({ layout }) => ({ layout: { ...layout, ...changed } }));

  async function chooseLogo() {
    const [logo] = await backend.choosePaths("logo");
    if (logo) await change({ logo });
  }

  return (
    <Section heading={t.layout}>
      <div className="setting">
        <div className="field-row">
          <SavedField
            label={t.organisation}
            hint={t.organisationHint}
            value={organisation ?? ""}
            save={(name) => change({ organisation: name || null })}
          />
          <Select
            label={t.paper}
            value={paper}
            options={optionsOf({ a4: "A4", letter: t.letter })}
            onChange={(paper) => attempt(() => change({ paper }))}
          />
        </div>
      </div>
      <div className="setting">
        <div className="setting-head">
          <div>
            <h3>{t.logo}</h3>
            <p className="hint">{logo === null ? t.logoHint : fileName(logo)}</p>
          </div>
          <div className="row">
            <Button onClick={() => attempt(chooseLogo)}>{t.chooseLogo}</Button>
            {logo !== null && (
              <IconButton
                icon="close"
                label={common.remove(fileName(logo))}
                onClick={() => attempt(() => change({ logo: null }))}
              />
            )}
          </div>
        </div>
      </div>
      <div className="setting">
        <Switch
          label={t.appendix}
          hint={t.appendixHint}
          on={quote_appendix}
          onChange={(quote_appendix) => attempt(() => change({ quote_appendix }))}
        />
      </div>
    </Section>
  );
}
