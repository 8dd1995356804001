import type { ReactNode } from "react";
import type { Comparison, Finding } from "../bindings";
import { WebLink } from "../controls/Button";
import { t } from "../words/catalogue";
import { day, siteOf } from "../words/format";

export function Changes({ comparison, lang }: { comparison: Comparison; lang: string }) {
  const { changed, added, removed } = comparison;
  const plain = (findings: Finding[]) =>
    findings.map((finding, index) => (
      <li key={index}>
        <Statement finding={finding} lang={lang} />
      </li>
    ));
  return (
    <div className="changes">
      <h2>
        {t("report-changes-since", {
          changes: changed.length + added.length + removed.length,
          date: day(comparison.since),
        })}
      </h2>
      <Group heading={t("report-changed")}>
        {changed.map((change, index) => (
          <li key={index} className="before-and-now">
            <div>
              <Figures label={t("report-before")} figures={change.old_figures} />
              <Statement finding={change.old} lang={lang} />
            </div>
            <div className="now">
              <Figures label={t("report-now")} figures={change.new_figures} />
              <Statement finding={change.new} lang={lang} />
            </div>
          </li>
        ))}
      </Group>
      <Group heading={t("report-added")}>{plain(added)}</Group>
      <Group heading={t("report-gone")}>
        {removed.map((finding, index) => (
          <li key={index}>
            <p>
              <span className={finding.why === "source_no_longer_says" ? "badge caution" : "badge"}>
                {t(`absence-${finding.why}`)}
              </span>
            </p>
            <Statement finding={finding} lang={lang} />
          </li>
        ))}
      </Group>
      <Group folded heading={t("report-not-found-again")}>
        {plain(comparison.not_found_again)}
      </Group>
      <Group folded heading={t("report-newly-cited")}>
        {plain(comparison.newly_cited)}
      </Group>
      <Group folded heading={t("report-unchanged")}>
        {plain(comparison.unchanged)}
      </Group>
    </div>
  );
}

function Group({ heading, folded = false, children }: { heading: string; folded?: boolean; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <details open={!folded}>
      <summary>
        {heading} <span className="badge">{children.length}</span>
      </summary>
      <ul className="card claims" aria-label={heading}>
        {children}
      </ul>
    </details>
  );
}

function Figures({ label, figures }: { label: string; figures: string[] }) {
  return (
    <p className="figures">
      <span className="eyebrow">{label}</span>
      <bdi>{figures.join(" · ")}</bdi>
    </p>
  );
}

function Statement({ finding: { text, quote, url, title }, lang }: { finding: Finding; lang: string }) {
  return (
    <>
      <p className="claim" dir="auto" lang={lang}>
        {text}
      </p>
      <figure className="quotation">
        {quote !== text && <blockquote dir="auto">{quote}</blockquote>}
        <figcaption className="hint">
          {url.startsWith("file:") ? siteOf(url) : <WebLink url={url}>{title || siteOf(url)}</WebLink>}
        </figcaption>
      </figure>
    </>
  );
}
