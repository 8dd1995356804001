import { use, type ReactNode } from "react";
import type { Citation, Sentence } from "../bindings";
import { Icon } from "../controls/Icon";
import { Reason } from "../controls/messages";
import { t } from "../words/catalogue";
import { day, dotted, siteOf } from "../words/format";
import { Badge, SourceFlags, VerdictBadge } from "./badges";
import { ReportLookup } from "./lookup";
import { Mark } from "./Mark";
import { OpenSource } from "./opening";
import { locatorText } from "./phrases";

export function Prose({ sentence }: { sentence: Sentence }) {
  return (
    <>
      <span className={sentence.verdict === "partial" ? "partial" : undefined}>
        {sentence.quoted ? <q dir="auto">{sentence.text}</q> : sentence.text}
      </span>
      <Marks sentence={sentence} />{" "}
    </>
  );
}

/** What follows a sentence: its citations, and a sign for anything that a reader should know about it. */
export function Marks({ sentence }: { sentence: Sentence }) {
  const { claims } = use(ReportLookup);
  const grounds = sentence.rests_on.flatMap((id) => claims.get(id) ?? []);
  return (
    <span className="marks">
      {/* A word joiner keeps the marks on the line of the sentence's last word. */}
      {"\u2060"}
      {sentence.citations.map((citation, index) => (
        <CitationMark key={index} citation={citation} claim={sentence} />
      ))}
      {sentence.verdict === "partial" && (
        <Mark
          className="sign caution"
          aria-label={t("verdict-partial")}
          card={<Reasons heading={t("verdict-partial")} lines={[<Reason claim={sentence} />]} />}
        >
          <Icon name="half" />
        </Mark>
      )}
      {sentence.computed.length > 0 && (
        <Mark
          className="sign"
          aria-label={t("report-computed")}
          card={<Reasons heading={t("report-computed-how")} lines={sentence.computed} />}
        >
          <Icon name="equals" />
        </Mark>
      )}
      {grounds.length > 0 && (
        <Mark
          className="sign"
          aria-label={t("report-analysis")}
          card={<Reasons heading={t("report-rests-on")} lines={grounds.map((claim) => claim.text)} />}
        >
          <Icon name="analysis" />
        </Mark>
      )}
    </span>
  );
}

export function CitationMark({ citation, claim }: { citation: Citation; claim: Sentence }) {
  const open = use(OpenSource);
  const source = use(ReportLookup).sources.get(citation.source);
  const wary = citation.addresses_assistant || source?.retracted;
  const unjudged = claim.verdict === "unjudged" && !claim.quoted;
  const card = (
    <>
      <blockquote dir="auto">{citation.quote}</blockquote>
      {source && (
        <p className="hint">
          <strong dir="auto">{source.title}</strong>
          {dotted(siteOf(source.url), source.published && day(source.published), locatorText(citation.locator))}
        </p>
      )}
      <p className="row">
        <VerdictBadge claim={claim} />
        {source && <SourceFlags source={source} />}
        {citation.addresses_assistant && <Badge icon="warning" tone="bad" text={t("report-gives-orders")} />}
      </p>
    </>
  );
  return (
    <Mark
      className={`citation${unjudged ? " unjudged" : ""}${wary || source?.age ? " caution" : ""}`}
      aria-label={t("report-citation", { source: source?.number ?? t("report-uncited") })}
      card={card}
      onClick={(event) => open({ source: citation.source, citation }, event.currentTarget)}
    >
      {source?.number ?? <Icon name="quote" />}
      {wary ? <Icon name="warning" /> : source?.age && <Icon name="clock" />}
    </Mark>
  );
}

function Reasons({ heading, lines }: { heading: string; lines: ReactNode[] }) {
  return (
    <>
      <strong>{heading}</strong>
      {lines.map((line, index) => (
        <p key={index} dir="auto">
          {line}
        </p>
      ))}
    </>
  );
}
