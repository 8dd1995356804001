import type { Run } from "../bindings";
import { useSeconds } from "../controls/hooks";
import { t } from "../words/catalogue";
import { clock, compact, dollars, number } from "../words/format";

export function Meters({ run: { usage, limits, status } }: { run: Run }) {
  return (
    <div role="group" aria-label={t("run-usage")}>
      <dl className="meters">
        <Meter label={t("run-calls")} used={usage.searches + usage.extractions} limit={limits.calls} write={number} />
        <Meter label={t("run-steps")} used={usage.steps} limit={limits.steps} write={number} />
        <Clock key={usage.seconds} seconds={usage.seconds} limit={limits.seconds} ticking={status === "running"} />
        <Meter
          label={t("run-tokens")}
          used={usage.input_tokens + usage.output_tokens}
          limit={limits.tokens}
          write={compact}
        />
        <Meter label={t("run-cost")} used={usage.dollars} limit={limits.dollars} write={dollars} />
      </dl>
    </div>
  );
}

/** Counts on from the last figure that the engine gave. */
function Clock({ seconds, limit, ticking }: { seconds: number; limit: number; ticking: boolean }) {
  return <Meter label={t("run-time")} used={seconds + useSeconds(ticking)} limit={limit} write={clock} />;
}

interface MeterProps {
  label: string;
  used: number | null;
  limit: number | null;
  write: (value: number) => string;
}

function Meter({ label, used, limit, write }: MeterProps) {
  const share = used !== null && limit ? Math.min(1, used / limit) : null;
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {used === null ? t("common-unknown") : write(used)}
        {limit !== null && <span className="muted"> / {write(limit)}</span>}
        {share !== null && (
          <span className={share < 1 ? "gauge" : "gauge full"}>
            <span style={{ width: `${share * 100}%` }} />
          </span>
        )}
      </dd>
    </div>
  );
}
