import { useState, type ReactNode } from "react";
import icon from "../../../icons/icon.svg";
import { backend } from "../backend";
import type { ModelChoice, Preset } from "../bindings";
import { Button, WebLink } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { Select, TextField } from "../controls/fields";
import { useAction, useLoaded } from "../controls/hooks";
import { Icon, type IconName } from "../controls/Icon";
import { ModelList } from "../settings/ModelList";
import { presetOptions, testOutcome } from "../settings/ModelRole";
import { changeSettings, useSetup } from "../state/settings";
import { attempt, toast } from "../state/toasts";
import { t } from "../words/catalogue";

export function FirstRun() {
  const { model } = useSetup().readiness;
  const begin = () => attempt(() => changeSettings({ first_run_done: true }));
  return (
    <main className="page">
      <div className="first-run">
        <header>
          <img src={icon} alt="" width={64} height={64} />
          <h1>{t("first-run-welcome")}</h1>
          <p className="muted">{t("first-run-intro")}</p>
        </header>
        {model !== null && (
          <div className="card standing row">
            <p>{t("first-run-already-set", { model })}</p>
            <Button look="primary" onClick={begin}>
              {t("first-run-continue")}
            </Button>
          </div>
        )}
        <div className="ways">
          <Local />
          <Hosted />
          {model === null && (
            <Way icon="quote" heading={t("first-run-none")} hint={t("first-run-none-hint")}>
              <Button onClick={begin}>{t("first-run-start-without")}</Button>
            </Way>
          )}
        </div>
      </div>
    </main>
  );
}

function Way({
  icon,
  heading,
  hint,
  children,
}: {
  icon: IconName;
  heading: string;
  hint: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="card way" aria-label={heading}>
      <Icon name={icon} />
      <h2>{heading}</h2>
      <p className="hint">{hint}</p>
      {children}
    </section>
  );
}

function Local() {
  const { presets } = useSetup();
  const { value: servers, failure, reload } = useLoaded(backend.findLocalServers);
  return (
    <Way
      icon="computer"
      heading={t("first-run-local")}
      hint={
        <span role="status">
          {!servers && !failure
            ? t("first-run-looking")
            : servers?.length
              ? t("first-run-local-hint")
              : t("first-run-none-found")}
        </span>
      }
    >
      {servers?.map(({ preset, url, models }) => (
        <div key={url}>
          <h3 className="eyebrow">{presets.find((info) => info.preset === preset)?.label}</h3>
          <TestedChoice preset={preset} url={url} models={models} />
        </div>
      ))}
      {failure && <FailureNote failure={failure} />}
      <Button look="quiet" icon="again" onClick={reload}>
        {t("first-run-look-again")}
      </Button>
    </Way>
  );
}

function Hosted() {
  const presets = useSetup().presets.filter(({ preset, needs_key }) => needs_key || preset === "other");
  const [preset, setPreset] = useState<Preset>(presets[0]?.preset ?? "other");
  const [address, setAddress] = useState("");
  const [key, setKey] = useState("");
  const [listed, setListed] = useState<{ url: string; models: string[] } | null>(null);
  const [keyedUrl, setKeyedUrl] = useState<string | null>(null);
  const { act, busy, failure } = useAction();
  const info = presets.find((other) => other.preset === preset);
  const url = info?.url || address.trim();

  const connect = (keep: typeof backend.saveKey) =>
    act(async () => {
      if (key.trim()) await keep(url, key).then(() => setKeyedUrl(url));
      setListed({ url, models: await backend.listModels({ preset, url, name: "", context: null }) });
      setKey("");
    });

  const connected = listed?.url === url;
  return (
    <Way
      icon="key"
      heading={t("first-run-hosted")}
      hint={connected ? t("first-run-choose-model") : t("first-run-hosted-hint")}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          connect(backend.saveKey);
        }}
      >
        <Select label={t("settings-service")} value={preset} options={presetOptions(presets)} onChange={setPreset} />
        {preset === "other" && (
          <TextField
            required
            label={t("settings-address")}
            placeholder="https://…/v1"
            spellCheck={false}
            value={address}
            onChange={setAddress}
          />
        )}
        <TextField
          type="password"
          label={preset === "other" ? t("settings-optional-key") : t("settings-key")}
          placeholder={keyedUrl === url ? "••••••••••••" : ""}
          hint={info?.help_url && <WebLink url={info.help_url}>{t("settings-get-key")}</WebLink>}
          value={key}
          onChange={setKey}
        />
        <Button type="submit" busy={busy}>
          {t("first-run-connect")}
        </Button>
      </form>
      {failure && (
        <FailureNote failure={failure}>
          {failure.code === "no_keychain" && (
            <Button onClick={() => connect(backend.holdKey)}>{t("settings-hold-key")}</Button>
          )}
        </FailureNote>
      )}
      {connected && <TestedChoice preset={preset} {...listed} />}
    </Way>
  );
}

/** A model is saved only once it has answered. */
function TestedChoice({ models, ...server }: Pick<ModelChoice, "preset" | "url"> & { models: string[] }) {
  const [chosen, setChosen] = useState("");
  const { act, busy, failure, retry } = useAction();
  const choose = (name: string) =>
    act(async () => {
      setChosen(name);
      const writer = { ...server, name, context: null };
      const outcome = await backend.testModel(writer);
      await changeSettings({ writer, first_run_done: true });
      toast(testOutcome(outcome));
    });
  return (
    <>
      <ModelList models={models} testing={busy ? chosen : undefined} onChoose={choose} />
      {failure && <FailureNote failure={failure} retry={retry} />}
    </>
  );
}
