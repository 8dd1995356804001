import { memo, use, useMemo } from "react";
import type { Block, Disagreement, ReportView, Sentence } from "../bindings";
import { Note } from "../controls/Note";
import { Reason } from "../controls/messages";
import { t } from "../words/catalogue";
import { day, dotted, siteOf } from "../words/format";
import { language } from "../words/language";
import { Gaps, Method, Sources } from "./appendices";
import { VerdictBadge } from "./badges";
import { Chart } from "./Chart";
import { lookupOf, ReportLookup } from "./lookup";
import { Marks, Prose } from "./Prose";

export const Reader = memo(function Reader({ view: { report, headings, right_to_left } }: { view: ReportView }) {
  const lookup = useMemo(() => lookupOf(report), [report]);
  return (
    <ReportLookup value={lookup}>
      {report.quoted && <Note icon="quote">{t("report-quoted-brief")}</Note>}
      <article className="report" lang={report.language} dir={right_to_left ? "rtl" : "ltr"}>
        <header>
          {report.title !== report.question && <p className="report-title">{report.title}</p>}
          {report.scope && <p className="scope">{report.scope}</p>}
        </header>
        {report.conclusion.length > 0 && <h2>{headings.conclusion}</h2>}
        <div className="conclusion">
          <Paragraph sentences={report.conclusion} />
        </div>
        {report.key_points.length > 0 && <h2>{headings.key_points}</h2>}
        <ul>
          {report.key_points.map((point) => (
            <li key={point.id}>
              <Prose sentence={point} />
              {point.independent_sources > 0 && (
                <Aside text={t("report-independent", { count: point.independent_sources })} />
              )}
            </li>
          ))}
        </ul>
        {report.details.length > 0 && <h2>{headings.details}</h2>}
        {report.details.map((section, index) => (
          <section key={index}>
            <h3>{section.heading}</h3>
            {section.blocks.map((block, index) => (
              <BlockView key={index} block={block} label={section.heading} />
            ))}
          </section>
        ))}
        {report.disagreements.length > 0 && <h2>{headings.disagreements}</h2>}
        {report.disagreements.map((disagreement, index) => (
          <Sides key={index} disagreement={disagreement} />
        ))}
        <h2>{headings.sources}</h2>
        <Sources sources={report.sources} />
        {report.unconfirmed.length > 0 && <h2>{headings.unconfirmed}</h2>}
        <ul className="unconfirmed">
          {report.unconfirmed.map((claim) => (
            <li key={claim.id}>
              {claim.text}
              <p className="apparatus" lang={language.get()}>
                <VerdictBadge claim={claim} />{" "}
                {!claim.struck && (
                  <bdi>
                    <Reason claim={claim} />
                  </bdi>
                )}
              </p>
            </li>
          ))}
        </ul>
        <Gaps heading={headings.gaps} gaps={report.gaps} />
        <h2>{headings.method}</h2>
        <Method method={report.method} />
      </article>
    </ReportLookup>
  );
});

function Paragraph({ sentences }: { sentences: Sentence[] }) {
  return (
    <p>
      {sentences.map((sentence) => (
        <Prose key={sentence.id} sentence={sentence} />
      ))}
    </p>
  );
}

function BlockView({ block, label }: { block: Block; label: string }) {
  if (block.kind === "paragraph") return <Paragraph sentences={block.sentences} />;
  if (block.kind === "list") {
    return (
      <ul>
        {block.items.map((item) => (
          <li key={item.id}>
            <Prose sentence={item} />
          </li>
        ))}
      </ul>
    );
  }
  const width = Math.max(block.columns.length, ...block.rows.map((row) => row.cells.length));
  const columns = Array.from({ length: width }, (_, index) => index);
  return (
    <>
      <div className="table" role="group" aria-label={label} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column} scope="col">
                  {block.columns[column]}
                </th>
              ))}
              <th scope="col">
                <span className="unseen">{t("report-sources-column")}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {block.rows.map((row) => (
              <tr key={row.id}>
                {columns.map((column) => (
                  <td key={column}>
                    <bdi>{row.cells[column]}</bdi>
                  </td>
                ))}
                <td>
                  <Marks sentence={row} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {block.chart && <Chart chart={block.chart} rows={block.rows} />}
    </>
  );
}

function Sides({ disagreement }: { disagreement: Disagreement }) {
  const { sources } = use(ReportLookup);
  function provenance({ citations }: Sentence) {
    const cited = [...new Set(citations.flatMap(({ source }) => sources.get(source) ?? []))];
    return dotted(
      ...cited.map(({ url, published }) => `${siteOf(url)}, ${published ? day(published) : t("report-no-date")}`),
    );
  }
  return (
    <div className="sides">
      {disagreement.with_question && (
        <p className="apparatus" lang={language.get()}>
          <strong>{t("report-against-question")}</strong>
        </p>
      )}
      {disagreement.sides.map((side) => (
        <div key={side.id} className="card">
          <Paragraph sentences={[side]} />
          <p className="apparatus" lang={language.get()} dir="auto">
            {provenance(side)}
          </p>
        </div>
      ))}
    </div>
  );
}

function Aside({ text }: { text: string }) {
  return (
    <bdi className="apparatus aside" lang={language.get()}>
      ({text})
    </bdi>
  );
}
