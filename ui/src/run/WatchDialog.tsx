import { useState } from "react";
import { backend } from "../backend";
import type { Run, Watch } from "../bindings";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FailureNote } from "../controls/FailureNote";
import { optionsOf, Segmented, TextField } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { Problem } from "../controls/SavedField";
import { Mistyped, readOptionalNumber, writeNumber } from "../controls/typed";
import { refreshHistory } from "../state/runs";
import { namesOf, t } from "../words/catalogue";

export function WatchDialog({ run, watch, onClose }: { run: Run; watch?: Watch; onClose: () => void }) {
  const [every, setEvery] = useState(watch?.every ?? "weekly");
  const [cap, setCap] = useState(writeNumber((watch ?? run.limits).dollars));
  const [problem, setProblem] = useState<string | null>(null);
  const { act, busy, failure, retry } = useAction();
  const finish = (work: () => Promise<unknown>) => act(() => work().then(refreshHistory).then(onClose));

  function submit() {
    try {
      const dollars = readOptionalNumber(cap);
      finish(() => backend.watch(run.id, every, dollars));
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
      setProblem(t(...error.wording));
    }
  }

  return (
    <Dialog
      title={t("run-watch-title")}
      onClose={onClose}
      onSubmit={submit}
      actions={
        <>
          {watch && <Button onClick={() => finish(() => backend.unwatch(run.id))}>{t("run-stop-watching")}</Button>}
          <Button look="primary" type="submit" className="pushed" busy={busy}>
            {watch ? t("common-save") : t("run-start-watching")}
          </Button>
        </>
      }
    >
      <p className="muted">{t("run-watch-hint")}</p>
      <Segmented
        label={t("run-how-often")}
        value={every}
        options={optionsOf(namesOf("interval"))}
        onChange={setEvery}
      />
      <TextField
        label={t("run-watch-cap")}
        placeholder={t("run-no-cap")}
        inputMode="decimal"
        hint={problem && <Problem text={problem} />}
        value={cap}
        onChange={setCap}
      />
      {failure && <FailureNote failure={failure} retry={retry} />}
    </Dialog>
  );
}
