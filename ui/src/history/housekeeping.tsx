import { useState } from "react";
import { backend } from "../backend";
import type { RunSummary } from "../bindings";
import { ActionDialog } from "../controls/Dialog";
import { TextField } from "../controls/fields";
import type { MenuItem } from "../controls/Menu";
import { go, place } from "../state/navigation";
import { refreshHistory, titleOf } from "../state/runs";
import { attempt, toast } from "../state/toasts";
import { t } from "../words/catalogue";

/** Pin, rename and delete, for any menu about a run. The caller draws `dialog`. */
export function useHousekeeping(run: RunSummary) {
  const [name, setName] = useState<string | null>(null);
  const items: MenuItem[] = [
    {
      label: run.pinned ? t("history-unpin") : t("history-pin"),
      act: () => attempt(() => backend.pin(run.id, !run.pinned).then(refreshHistory)),
    },
    { label: t("history-rename"), act: () => setName(titleOf(run)) },
    { label: t("history-delete"), danger: true, act: () => attempt(() => remove(run)) },
  ];
  const dialog = name !== null && (
    <ActionDialog
      title={t("history-rename-title")}
      confirm={t("common-save")}
      work={() => backend.rename(run.id, name.trim()).then(refreshHistory)}
      onClose={() => setName(null)}
    >
      <TextField
        data-first
        label={t("history-name")}
        placeholder={run.question}
        value={name}
        onChange={setName}
        onFocus={(event) => event.target.select()}
      />
    </ActionDialog>
  );
  return { items, dialog };
}

async function remove(run: RunSummary) {
  await backend.delete(run.id);
  const here = place.get();
  const wasOpen = here.page === "run" && here.id === run.id;
  if (wasOpen) go({ page: "ask" });
  refreshHistory();
  const restore = async () => {
    await backend.restore(run.id);
    refreshHistory();
    if (wasOpen) go(here);
  };
  toast(t("history-deleted", { title: titleOf(run) }), { label: t("history-undo"), act: () => attempt(restore) });
}
