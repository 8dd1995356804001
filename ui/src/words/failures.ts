import type { Failure, Notice } from "../bindings";
import { t } from "./catalogue";
import { serviceName } from "./engine";

/** What happened, with the service at fault. */
export function failureTitle({ code, service }: Failure) {
  const title = t(`cause-${code}`);
  return service ? t("common-labelled", { label: serviceName(service), text: title }) : title;
}

export function noticeText(notice: Notice) {
  if (notice.kind === "stopped") return t(`wall-${notice.wall}`);
  const text = t(`notice-${notice.kind}`);
  return notice.kind === "provider_failed" ? `${failureTitle(notice.failure)}. ${text}` : text;
}
