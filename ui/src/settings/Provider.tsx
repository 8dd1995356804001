import { useEffect, useRef } from "react";
import { backend } from "../backend";
import type { ProviderSettings } from "../bindings";
import { WebLink } from "../controls/Button";
import { Switch } from "../controls/fields";
import { SavedField } from "../controls/SavedField";
import { place } from "../state/navigation";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { providerNames } from "../words/common";
import { KeyField } from "./KeyField";
import { TestButton } from "./TestButton";
import { providerCredits, providerHints, providerSteps, t, type WebProvider } from "./words";

export function Provider({ name }: { name: WebProvider }) {
  const { settings } = useSetup();
  const { enabled, url } = settings[name];
  const tavily = name === "tavily";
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
    if (here.page !== "settings" || here.service?.toLowerCase() !== name || !group.current) return;
    group.current.scrollIntoView({ block: "center" });
    (group.current.querySelector<HTMLElement>("[type=password]") ?? group.current.querySelector("input"))?.focus();
  }, [name]);

  async function test() {
    const { credits_left } = await backend.testProvider(name);
    return credits_left === null ? t.providerWorks : `${t.providerWorks} ${t.creditsLeft(credits_left)}`;
  }

  return (
    <div ref={group} className="setting" role="group" aria-label={providerNames[name]}>
      <Switch label={providerNames[name]} hint={providerHints[name]} on={enabled} onChange={setEnabled} />
      {providerCredits[name] && <p className="hint">{providerCredits[name]}</p>}
      {(enabled || tavily) && (
        <>
          <p className="hint">
            {providerSteps[name]} {tavily && <WebLink url="https://app.tavily.com">{t.getKey}</WebLink>}
          </p>
          <SavedField label={t.address} value={url} save={(url) => change({ url })} />
          {(tavily || name === "openalex") && (
            <KeyField url={url} optional={!tavily} onSaved={() => setEnabled(true)} />
          )}
          {tavily && (
            <Switch label={t.keyless} hint={t.keylessHint} on={settings.tavily_keyless} onChange={setKeyless} />
          )}
          <TestButton of={providerNames[name]} test={test} />
        </>
      )}
    </div>
  );
}
