import { useEffect, useRef } from "react";
import { backend, type WebProvider } from "../backend";
import type { ProviderSettings } from "../bindings";
import { WebLink } from "../controls/Button";
import { Switch } from "../controls/fields";
import { SavedField } from "../controls/SavedField";
import { place } from "../state/navigation";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { providerWords } from "../words/providers";
import { KeyField } from "./KeyField";
import { TestButton } from "./TestButton";

export function Provider({ provider }: { provider: WebProvider }) {
  const { name, key, help_url } = provider;
  const { label, hint, steps, credit } = providerWords(provider);
  const { settings } = useSetup();
  const { enabled, url } = settings[name];
  const change = (changed: Partial<ProviderSettings>) =>
    changeSettings((now) => ({ [name]: { ...now[name], ...changed } }));
  const setEnabled = (enabled: boolean) => attempt(() => change({ enabled }));
  const setKeyless = (on: boolean) =>
    attempt(() =>
      changeSettings((now) => ({ tavily_keyless: on, tavily: { ...now.tavily, enabled: now.tavily.enabled || on } })),
    );

  // The page opens on the model's key, where a provider's must not be pasted by mistake.
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const here = place.get();
    if (here.page !== "settings" || here.service !== provider.label || !group.current) return;
    group.current.scrollIntoView({ block: "center" });
    (group.current.querySelector<HTMLElement>("[type=password]") ?? group.current.querySelector("input"))?.focus();
  }, [provider.label]);

  async function test() {
    const { credits_left } = await backend.testProvider(name);
    return credits_left === null
      ? t("settings-provider-works")
      : `${t("settings-provider-works")} ${t("settings-credits-left", { count: credits_left })}`;
  }

  return (
    <div ref={group} className="setting" role="group" aria-label={label}>
      <Switch label={label} hint={hint} on={enabled} onChange={setEnabled} />
      {credit && <p className="hint">{credit}</p>}
      {/* Saving a key is what connects a provider that needs one, so its fields show while it is off. */}
      {(enabled || key === "required") && (
        <>
          {(steps || help_url) && (
            <p className="hint">
              {steps}{" "}
              {help_url && <WebLink url={help_url}>{t(key === "none" ? "settings-help" : "settings-get-key")}</WebLink>}
            </p>
          )}
          <SavedField label={t("settings-address")} value={url} save={(url) => change({ url })} />
          {key !== "none" && <KeyField url={url} optional={key === "optional"} onSaved={() => setEnabled(true)} />}
          {name === "tavily" && (
            <Switch
              label={t("settings-keyless")}
              hint={t("settings-keyless-hint")}
              on={settings.tavily_keyless}
              onChange={setKeyless}
            />
          )}
          <TestButton of={label} test={test} />
        </>
      )}
    </div>
  );
}
