import { useId, useState } from "react";
import { backend } from "../backend";
import type { ReportView, Sentence } from "../bindings";
import { Button } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { optionsOf, Segmented } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { Reason } from "../controls/messages";
import { t } from "../words/catalogue";
import { day, dotted, siteOf } from "../words/format";
import { Badge, SourceFlags, VerdictBadge } from "./badges";
import { lookupOf, type Lookup } from "./lookup";
import { SourceLink } from "./opening";
import { locatorText } from "./phrases";

export function Evidence({
  id,
  view,
  onChange,
}: {
  id: string;
  view: ReportView;
  onChange: (view: ReportView) => void;
}) {
  const { report } = view;
  const lookup = lookupOf(report);
  const claims = [...lookup.claims.values(), ...report.unconfirmed];
  // A claim keeps its place when it is struck, so that it can be restored from where it was.
  const [places] = useState(() => new Map(claims.map((claim, index) => [claim.id, index])));
  claims.sort((a, b) => (places.get(a.id) ?? places.size) - (places.get(b.id) ?? places.size));
  const doubtful = claims.filter((claim) => needsALook(claim, lookup));
  const [filter, setFilter] = useState<"all" | "doubtful">("all");
  const shown = filter === "all" ? claims : doubtful;
  return (
    <>
      <div className="row">
        <Segmented
          label={t("report-show")}
          value={filter}
          options={optionsOf({
            all: t("report-all", { count: claims.length }),
            doubtful: t("report-need-a-look", { count: doubtful.length }),
          })}
          onChange={setFilter}
        />
        <p className="hint pushed">{t("report-strike-hint")}</p>
      </div>
      {shown.length === 0 ? (
        <p className="empty">{t("report-nothing-to-look-at")}</p>
      ) : (
        <ol className="card claims">
          {shown.map((claim) => (
            <Claim
              key={claim.id}
              claim={claim}
              lookup={lookup}
              lang={report.language}
              strike={async () => onChange(await backend.strike(id, claim.id, !claim.struck))}
            />
          ))}
        </ol>
      )}
    </>
  );
}

function needsALook(claim: Sentence, { claims, sources }: Lookup) {
  const sound = claim.verdict === "supported" || (claim.quoted && claim.verdict === "unjudged");
  const wary = claim.citations.some(({ source, addresses_assistant }) => {
    const cited = sources.get(source);
    return addresses_assistant || cited?.retracted || cited?.age;
  });
  return !sound || wary || !claims.has(claim.id);
}

function Claim({
  claim,
  lookup,
  lang,
  strike,
}: {
  claim: Sentence;
  lookup: Lookup;
  lang: string;
  strike: () => Promise<void>;
}) {
  const { act, failure, retry } = useAction();
  const textId = useId();
  const stands = lookup.claims.has(claim.id);
  return (
    <li>
      <div className="row">
        <VerdictBadge claim={claim} />
        <span className="hint">
          {dotted(
            !stands && t("report-not-in-report"),
            stands && claim.independent_sources > 1 && t("report-independent", { count: claim.independent_sources }),
            claim.repaired && t("report-repaired"),
          )}
        </span>
        {(stands || claim.struck) && (
          <Button look="quiet" className="pushed" aria-describedby={textId} onClick={() => act(strike)}>
            {claim.struck ? t("report-restore") : t("report-strike")}
          </Button>
        )}
      </div>
      <p id={textId} className={claim.struck ? "claim struck" : "claim"} dir="auto" lang={lang}>
        {claim.text}
      </p>
      {claim.reason && (
        <p className="hint" dir="auto">
          <Reason claim={claim} />
        </p>
      )}
      {claim.computed.map((line, index) => (
        <p key={index} className="hint" dir="auto">
          {line}
        </p>
      ))}
      {claim.citations.map((citation, index) => {
        const source = lookup.sources.get(citation.source);
        return (
          <figure key={index} className="quotation">
            {citation.quote !== claim.text && <blockquote dir="auto">{citation.quote}</blockquote>}
            <figcaption className="hint">
              <SourceLink source={citation.source} citation={citation}>
                {source ? `${source.number}. ${source.title}` : t("report-stored-source")}
              </SourceLink>{" "}
              {dotted(
                source && siteOf(source.url),
                source?.published && day(source.published),
                locatorText(citation.locator),
              )}{" "}
              {source && <SourceFlags source={source} />}
              {citation.addresses_assistant && <Badge icon="warning" tone="bad" text={t("report-gives-orders")} />}
            </figcaption>
          </figure>
        );
      })}
      {failure && <FailureNote failure={failure} retry={retry} />}
    </li>
  );
}
