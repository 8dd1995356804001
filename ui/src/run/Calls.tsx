import { memo, useCallback, useState } from "react";
import { backend } from "../backend";
import type { Call, Run } from "../bindings";
import { FailureMessage } from "../controls/messages";
import { Awaiting } from "../controls/FailureNote";
import { useLoaded, useThrottled } from "../controls/hooks";
import { Icon } from "../controls/Icon";
import { t } from "../words/catalogue";
import { serviceName } from "../words/engine";
import { failureTitle } from "../words/failures";
import { dollars, dotted, moment, number } from "../words/format";

// The list comes whole, with every prompt: megabytes in a Deep run.
const RELOAD_MS = 2000;

export function Calls({ run }: { run: Run }) {
  const { id, usage, waits } = run;
  // An attempt that fails may add no call to the count, only a charge or a wait.
  const progress = JSON.stringify([{ ...usage, seconds: 0 }, waits]);
  const made = useThrottled(progress, RELOAD_MS);
  const calls = useLoaded(
    useCallback(() => backend.calls(id), [id]),
    `${run.status} ${made}`,
  );
  if (!calls.value) return <Awaiting {...calls} />;
  if (calls.value.length === 0) return <p className="empty">{t("run-no-calls")}</p>;

  const all = calls.value;
  const positions = new Map<Call["task"], number>(run.tasks.map((task, index) => [task.id, index + 1]));
  const services = [...new Set(all.map((call) => call.service))];
  return (
    <>
      <dl className="facts">
        {services.flatMap((service) => [
          <dt key={`name ${service}`}>{serviceName(service)}</dt>,
          <dd key={service}>{totalOf(all.filter((call) => call.service === service))}</dd>,
        ])}
      </dl>
      <p className="hint">{t("run-calls-intro")}</p>
      <ol className="card calls">
        {keyed(all).map(([key, call]) => (
          <CallRow key={key} call={call} position={positions.get(call.task)} />
        ))}
      </ol>
    </>
  );
}

/** `position` is the place in the plan of the call's task, if it has one. */
const CallRow = memo(function CallRow({ call, position }: { call: Call; position: number | undefined }) {
  const [open, setOpen] = useState(false);
  const attempt = t("run-attempt", { number: call.attempts });
  return (
    <li>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name={open ? "down" : "right"} />
        <span className="clipped">
          <strong>{t(`call-kind-${call.kind}`)}</strong>{" "}
          <span className="muted">
            {dotted(
              serviceName(call.service),
              position !== undefined && t("plan-task", { task: position }),
              call.attempts > 1 && attempt,
            )}
          </span>{" "}
          {call.failure && <span className="problem">{failureTitle({ ...call.failure, service: null })}</span>}
        </span>
        <span className="figure">{number(call.seconds, { minimumFractionDigits: 1, maximumFractionDigits: 1 })} s</span>
        <span className="figure">{costOf([call]) ?? dollars(null)}</span>
      </button>
      {open && (
        <div className="call-detail">
          <p className="hint">
            {dotted(moment(call.started_at, { timeStyle: "medium" }), attempt, ...spentBy([call]))}
          </p>
          {call.failure && (
            <p className="failure-detail">
              <FailureMessage failure={call.failure} />
            </p>
          )}
          <pre
            dir="auto"
            role="group"
            aria-label={t("run-sent-to", { service: serviceName(call.service) })}
            tabIndex={0}
          >
            {call.sent}
          </pre>
        </div>
      )}
    </li>
  );
});

/** A place repeats with each attempt, and an attempt's number may too once a run is resumed. */
function keyed(calls: Call[]) {
  const seen = new Map<string, number>();
  return calls.map((call) => {
    const times = (seen.get(call.place) ?? 0) + 1;
    seen.set(call.place, times);
    return [`${call.place} ${times}`, call] as const;
  });
}

function totalOf(calls: Call[]) {
  return dotted(
    t("run-call-count", { count: calls.length }),
    ...spentBy(calls),
    costOf(calls) ?? `${t("run-cost")} ${dollars(null)}`,
  );
}

/** A failed attempt is charged at its worst case, so a sum that holds one is a ceiling. */
function costOf(calls: Call[]) {
  if (calls.some(({ spent }) => spent.dollars === null)) return null;
  const cost = dollars(sum(calls, "dollars"));
  return calls.some(({ failure, spent }) => failure && spent.dollars) ? t("run-cost-at-most", { cost }) : cost;
}

function spentBy(calls: Call[]) {
  const [input, output, credits] = [sum(calls, "input_tokens"), sum(calls, "output_tokens"), sum(calls, "credits")];
  return [
    input + output > 0 && t("run-tokens-in-out", { input, output }),
    credits > 0 && t("run-credits", { count: credits }),
  ];
}

function sum(calls: Call[], what: keyof Call["spent"]) {
  return calls.reduce((total, call) => total + (call.spent[what] ?? 0), 0);
}
