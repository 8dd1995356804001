import type { Age, Sentence, SourceInfo, Verdict } from "../bindings";
import { Icon, type IconName } from "../controls/Icon";
import { t } from "../words/catalogue";
import { day, dotted, siteOf } from "../words/format";

// Each verdict has its own shape and words, so that none is told by colour alone.
const VERDICTS: Record<Verdict, [IconName, tone: string]> = {
  supported: ["done", "good"],
  partial: ["half", "caution"],
  unsupported: ["crossed", "bad"],
  contradicted: ["barred", "bad"],
  unjudged: ["question", ""],
};

export function VerdictBadge({ claim: { verdict, struck, quoted } }: { claim: Sentence }) {
  if (struck) return <Badge icon="minus" tone="" text={t("report-struck")} />;
  if (quoted && verdict === "unjudged") return <Badge icon="quote" tone="" text={t("report-quoted")} />;
  const [icon, tone] = VERDICTS[verdict];
  return <Badge icon={icon} tone={tone} text={t(`verdict-${verdict}`)} />;
}

/** What should make a reader wary of a source. */
export function SourceFlags({ source }: { source: SourceInfo & { age?: Age | null } }) {
  return (
    <>
      {source.retracted && <Badge icon="warning" tone="bad" text={t("report-retracted")} />}
      {source.age && <Badge icon="clock" tone="caution" text={t(`age-${source.age}`)} />}
      {source.excerpt && <span className="badge">{t("report-excerpt")}</span>}
    </>
  );
}

export function sourceFacts(source: SourceInfo) {
  return dotted(
    source.publisher ?? siteOf(source.url),
    source.kind !== "unknown" && t(`source-kind-${source.kind}`),
    source.published ? t("report-published", { date: day(source.published) }) : t("report-no-date"),
    t("report-retrieved", { date: day(source.retrieved) }),
  );
}

export function Badge({ icon, tone, text }: { icon: IconName; tone: string; text: string }) {
  return (
    <span className={`badge ${tone}`}>
      <Icon name={icon} />
      {text}
    </span>
  );
}
