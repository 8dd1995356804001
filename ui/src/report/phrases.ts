import type { Counts, Locator } from "../bindings";
import { t } from "../words/catalogue";
import { dotted } from "../words/format";

export function locatorText(locator: Locator | null) {
  if (!locator) return null;
  // As text, because a page's number has no thousands separator.
  if (locator.kind === "page") return t("report-page", { page: String(locator.number) });
  return t("report-sheet", { name: locator.name });
}

/** Quotes are not for a judge, so an evidence brief has no verdicts to count. */
export function summaryLine(counts: Counts, quoted: boolean) {
  return dotted(
    t("report-checked", { count: counts.checked }),
    !quoted && t("report-supported", { count: counts.supported }),
    counts.partial > 0 && t("report-partial", { count: counts.partial }),
    !quoted && counts.unjudged > 0 && t("report-unjudged", { count: counts.unjudged }),
    t("report-removed", { count: counts.removed }),
    t("report-sources", { count: counts.sources }),
    t("report-unread", { count: counts.unread }),
  );
}
