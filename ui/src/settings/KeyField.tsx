import { useCallback, useState } from "react";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { Field } from "../controls/fields";
import { useAction, useLoaded } from "../controls/hooks";
import { changeKey, useSetup } from "../state/settings";
import { t } from "../words/catalogue";

/** The key for one address. It goes to the keychain, and only its state ever comes back. */
export function KeyField({
  url,
  optional = false,
  onSaved,
}: {
  url: string;
  optional?: boolean;
  onSaved?: () => void;
}) {
  const [typed, setTyped] = useState("");
  // Roles that share an address share its key, and every change of key renews `readiness`.
  const { readiness } = useSetup();
  const loadState = useCallback(() => backend.keyState(url), [url]);
  const { value: state = "missing" } = useLoaded(loadState, readiness);
  const { act, failure } = useAction();

  function keep(store: typeof backend.saveKey) {
    if (typed.trim() === "") return;
    act(async () => {
      await changeKey(() => store(url, typed));
      setTyped("");
      onSaved?.();
    });
  }

  return (
    <>
      <Field
        label={optional ? t("settings-optional-key") : t("settings-key")}
        hint={<span role="status">{t(`key-state-${state}`)}</span>}
      >
        {(names) => (
          <div className="row">
            <input
              {...names}
              type="password"
              autoComplete="off"
              placeholder={state === "missing" ? "" : "••••••••••••"}
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
              // After a failure, leaving the field must not take away the mend that is about to be clicked.
              onBlur={() => !failure && keep(backend.saveKey)}
              onKeyDown={(event) => event.key === "Enter" && keep(backend.saveKey)}
            />
            {state !== "missing" && (
              <Button onClick={() => act(() => changeKey(() => backend.forgetKey(url)))}>
                {t("settings-forget-key")}
              </Button>
            )}
            <Button onClick={() => keep(backend.saveKey)}>{t("settings-save-key")}</Button>
          </div>
        )}
      </Field>
      {failure && (
        <FailureNote failure={failure}>
          {failure.code === "no_keychain" && (
            <Button onClick={() => keep(backend.holdKey)}>{t("settings-hold-key")}</Button>
          )}
        </FailureNote>
      )}
    </>
  );
}
