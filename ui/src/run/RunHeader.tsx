import { useState } from "react";
import { backend } from "../backend";
import type { Run } from "../bindings";
import { Button } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { focusOnMount, useAction, useLoaded } from "../controls/hooks";
import { Menu } from "../controls/Menu";
import { useHousekeeping } from "../history/housekeeping";
import { go } from "../state/navigation";
import { historyVersion, startSequel, titleOf } from "../state/runs";
import { useStore } from "../state/store";
import { t } from "../words/catalogue";
import { briefMoment, dotted, moment } from "../words/format";
import { editQuestion } from "./editQuestion";
import { WatchDialog } from "./WatchDialog";

export function RunHeader({ run }: { run: Run }) {
  const { id, parent } = run;
  const housekeeping = useHousekeeping(run);
  const { act, failure, retry } = useAction();
  const [editingWatch, setEditingWatch] = useState(false);
  const watch = useLoaded(backend.watches, useStore(historyVersion)).value?.find(({ series }) => series === run.series);
  // A follow-up was asked of stored sources. Running it again would send it to the web with no plan shown.
  const repeatable = run.status === "done" && run.origin !== "follow_up";
  const rerun = (approved: boolean) => act(() => startSequel(id, { kind: "rerun", approved }));

  return (
    <header className="run-header">
      <div className="row">
        <p className="hint">
          {dotted(
            run.origin !== "asked" && t(`origin-${run.origin}`),
            t(`mode-${run.request.mode}`),
            moment(run.created_at),
          )}
        </p>
        <div className="row pushed">
          {watch && (
            <Button look="quiet" icon="eye" onClick={() => setEditingWatch(true)}>
              {t("run-watching", { every: watch.every, next: briefMoment(watch.next_at) })}
            </Button>
          )}
          {repeatable && (
            <Menu
              look="quiet"
              icon="again"
              label={t("run-run-again")}
              items={[
                { label: t("run-same-plan"), act: () => rerun(true) },
                { label: t("run-edited-plan"), act: () => rerun(false) },
              ]}
            />
          )}
          <Menu
            icon="more"
            label={t("run-more-actions")}
            items={[
              repeatable && !watch && { label: t("run-watch"), act: () => setEditingWatch(true) },
              { label: t("run-edit-question"), act: () => editQuestion(run) },
              parent !== null && { label: t("run-open-parent"), act: () => go({ page: "run", id: parent }) },
              ...housekeeping.items,
            ]}
          />
        </div>
      </div>
      <h1 ref={focusOnMount} tabIndex={-1} dir="auto" title={run.question}>
        {titleOf(run)}
      </h1>
      {failure && <FailureNote failure={failure} retry={retry} />}
      {housekeeping.dialog}
      {editingWatch && <WatchDialog run={run} watch={watch} onClose={() => setEditingWatch(false)} />}
    </header>
  );
}
