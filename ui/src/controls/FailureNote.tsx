import type { ReactNode } from "react";
import { backend } from "../backend";
import type { Cause, Failure } from "../bindings";
import { go, place, type SettingsTab } from "../state/navigation";
import { useStore } from "../state/store";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { failureTitle } from "../words/failures";
import { Button } from "./Button";
import type { Loaded } from "./hooks";
import { Icon } from "./Icon";
import { FailureMessage } from "./messages";

const MENDED_IN: Partial<Record<Cause, SettingsTab | "logs">> = {
  key_rejected: "integrations",
  no_keychain: "integrations",
  unreachable: "integrations",
  out_of_credit: "integrations",
  refused: "integrations",
  model_not_found: "integrations",
  context_overflow: "integrations",
  bad_answer: "integrations",
  no_model: "integrations",
  no_provider: "integrations",
  limit_reached: "limits",
  address_not_allowed: "sources",
  storage: "logs",
  internal: "logs",
};

/** For these the engine's own words are the advice: the font to install, the value that is wrong, what stopped a call. */
const DETAIL_MATTERS: Cause[] = [
  "missing_font",
  "invalid_input",
  "too_large",
  "not_found",
  "unsupported_format",
  "stopped",
];

/** What happened, what to do, and the buttons that do it. `children` are mends that only the caller knows. */
export function FailureNote({
  failure,
  retry,
  children,
}: {
  failure: Failure;
  retry?: () => void;
  children?: ReactNode;
}) {
  const here = useStore(place);
  const mend = MENDED_IN[failure.code];
  const detail = (
    <p className="failure-detail">
      <FailureMessage failure={failure} />
    </p>
  );
  return (
    <div className="note failure" role="alert">
      <Icon name="warning" />
      <div>
        <strong>{failureTitle(failure)}</strong>
        <p>{t(`advice-${failure.code}`)}</p>
        {DETAIL_MATTERS.includes(failure.code) ? (
          detail
        ) : (
          <details>
            <summary>{t("common-technical-detail")}</summary>
            {detail}
          </details>
        )}
        <div className="row">
          {children}
          {mend === "logs" && <Button onClick={() => attempt(backend.openLogs)}>{t("common-open-logs")}</Button>}
          {mend && mend !== "logs" && !(here.page === "settings" && here.tab === mend) && (
            <Button onClick={() => go({ page: "settings", tab: mend, service: failure.service })}>
              {mend === "sources" ? t("common-open-sources") : t("common-open-integrations")}
            </Button>
          )}
          {retry && <Button onClick={retry}>{t("common-try-again")}</Button>}
        </div>
      </div>
    </div>
  );
}

/** Stands in for something that is loading, or that could not be loaded. */
export function Awaiting({ failure, reload }: Pick<Loaded<unknown>, "failure" | "reload">) {
  return failure ? <FailureNote failure={failure} retry={reload} /> : <Loading />;
}

export function Loading() {
  return (
    <p className="loading" role="status">
      {t("common-loading")}
    </p>
  );
}
