import { useRef, useState } from "react";
import { backend } from "../backend";
import type { ModelChoice, ModelTest, Preset, PresetInfo } from "../bindings";
import { Button, WebLink } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { Select } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { SavedField } from "../controls/SavedField";
import { readOptionalNumber, writeNumber } from "../controls/typed";
import { afterSaves, changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { KeyField } from "./KeyField";
import { ModelList } from "./ModelList";
import { TestButton } from "./TestButton";

type Role = "writer" | "reader" | "judge";

export function ModelRole({ name: role }: { name: Role }) {
  const { settings, presets } = useSetup();
  const [preset, setPreset] = useState(settings[role]?.preset ?? null);
  const info = presets.find((other) => other.preset === preset);

  function choose(chosen: Preset | null) {
    setPreset(chosen);
    if (chosen === null) attempt(() => changeSettings({ [role]: null }));
  }

  return (
    <div className="setting" role="group" aria-label={t(`settings-role-${role}`)}>
      <div className="setting-head">
        <div>
          <h3>{t(`settings-role-${role}`)}</h3>
          <p className="hint">{t(`settings-role-hint-${role}`)}</p>
        </div>
        <Select
          labelHidden
          label={t("common-labelled", { label: t(`settings-role-${role}`), text: t("settings-service") })}
          value={preset}
          options={[
            [null, role === "writer" ? t("settings-no-model") : t("settings-same-as-writer")],
            ...presetOptions(presets),
          ]}
          onChange={choose}
        />
      </div>
      {info && <Connection key={info.preset} name={role} info={info} saved={settings[role]} />}
    </div>
  );
}

export function presetOptions(presets: PresetInfo[]) {
  return presets.map(
    ({ preset, label }) => [preset, preset === "other" ? t("settings-other-service") : label] as const,
  );
}

export function testOutcome({ seconds, context, local }: ModelTest) {
  return `${t("settings-model-works", { seconds, context })} ${local ? t("settings-stays-local") : ""}`;
}

/** The model that was saved before stays in use until this one has an address and a name. */
function Connection({ name: role, info, saved }: { name: Role; info: PresetInfo; saved: ModelChoice | null }) {
  const { preset, url, needs_key, help_url } = info;
  const [choice, setChoice] = useState(saved?.preset === preset ? saved : { preset, url, name: "", context: null });
  // A field is saved as the pointer leaves it for Test, before this component is drawn again.
  const latest = useRef(choice);
  const [models, setModels] = useState<string[] | null>(null);
  const { act, busy, failure, retry } = useAction();

  async function change(changed: Partial<ModelChoice>) {
    const next = (latest.current = { ...latest.current, ...changed });
    setChoice(next);
    if (!next.url || !next.name) return;
    // Keys are filed by address, so the address must be the one that the engine kept.
    const kept = (await changeSettings({ [role]: next }))[role];
    if (kept && latest.current === next) setChoice((latest.current = kept));
  }
  const listModels = () => act(async () => setModels(await afterSaves(() => backend.listModels(latest.current))));

  return (
    <>
      <p className="hint">
        {preset === "other"
          ? t("settings-other-steps")
          : needs_key
            ? t("settings-hosted-steps")
            : t("settings-local-steps")}{" "}
        {help_url && <WebLink url={help_url}>{needs_key ? t("settings-get-key") : t("settings-get-program")}</WebLink>}
      </p>
      <SavedField
        label={t("settings-address")}
        placeholder="https://…/v1"
        value={choice.url}
        save={(url) => change({ url })}
      />
      {choice.url && <KeyField url={choice.url} optional={!needs_key} />}
      <div className="field-row">
        <SavedField
          label={t("settings-model")}
          hint={choice.name === "" && t("settings-model-unsaved")}
          value={choice.name}
          save={(name) => change({ name })}
        />
        <Button busy={busy} onClick={listModels}>
          {t("settings-list-models")}
        </Button>
        <SavedField
          label={t("settings-context")}
          placeholder={t("settings-ask-server")}
          inputMode="numeric"
          value={writeNumber(choice.context)}
          save={(typed) => change({ context: readOptionalNumber(typed, { whole: true, least: 1 }) })}
        />
      </div>
      {failure && <FailureNote failure={failure} retry={retry} />}
      {models && (
        <ModelList
          models={models}
          onChoose={(name) => {
            setModels(null);
            attempt(() => change({ name }));
          }}
        />
      )}
      <TestButton
        of={t(`settings-role-${role}`)}
        test={async () => testOutcome(await backend.testModel(latest.current))}
      />
    </>
  );
}
