// The parts of a report that are about the research. They speak the window's language.

import type * as Shapes from "../bindings";
import { t } from "../words/catalogue";
import { serviceName } from "../words/engine";
import { failureTitle, noticeText } from "../words/failures";
import { dollars, list, number, siteOf } from "../words/format";
import { language } from "../words/language";
import { sourceFacts, SourceFlags } from "./badges";
import { SourceLink } from "./opening";

export function Sources({ sources }: { sources: Shapes.CitedSource[] }) {
  return (
    <ol className="apparatus sources" lang={language.get()} dir="ltr">
      {sources.map((source, index) => (
        <li key={source.id}>
          <span className="position">{index + 1}</span>
          <div>
            <SourceLink source={source.id}>{source.title || source.url}</SourceLink> <SourceFlags source={source} />
            <p>{sourceFacts(source)}</p>
          </div>
        </li>
      ))}
    </ol>
  );
}

export function Gaps({ heading, gaps }: { heading: string; gaps: Shapes.Gaps }) {
  const lines = [
    ...gaps.notices.map(noticeText),
    ...gaps.tasks.map(({ title, status, failure }) =>
      t("common-labelled", {
        label: status === "done" ? t("report-nothing-found") : t(`task-status-${status}`),
        text: failure ? `${title} (${failureTitle(failure)})` : title,
      }),
    ),
    ...gaps.unread.map(({ url, failure }) => {
      const name = url.startsWith("file:") ? siteOf(url) : url;
      return failure ? `${name} (${failureTitle(failure)})` : name;
    }),
  ];
  if (lines.length === 0) return null;
  return (
    <>
      <h2>{heading}</h2>
      <ul className="apparatus" lang={language.get()} dir="ltr">
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </>
  );
}

export function Method({ method }: { method: Shapes.Method }) {
  const facts = [
    [t("report-mode"), t(`mode-${method.mode}`)],
    [t("report-writer"), method.writer],
    [t("report-reader"), method.reader],
    [t("report-judge"), method.judge],
    [t("report-providers"), list(method.providers.map(serviceName))],
    [t("report-pages-read"), number(method.pages_read)],
    [t("report-cost"), dollars(method.usage.dollars)],
    [t("report-queries"), method.queries.join(" · ")],
  ] as const;
  return (
    <dl className="apparatus facts" lang={language.get()} dir="ltr">
      {facts.flatMap(([name, value]) =>
        value ? [<dt key={name}>{name}</dt>, <dd key={`${name} value`}>{value}</dd>] : [],
      )}
    </dl>
  );
}
