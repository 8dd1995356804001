import { Button } from "../controls/Button";
import { go } from "../state/navigation";
import { indexStatus } from "../state/settings";
import { useStore } from "../state/store";
import { t } from "../words/catalogue";

export function IndexProgress() {
  const { done, total } = useStore(indexStatus);
  if (done >= total) return null;
  return (
    <label className="index-progress hint">
      {t("history-indexing", { done, total })}
      <progress value={done} max={total} />
    </label>
  );
}

export function UnreadableCount() {
  const { unreadable } = useStore(indexStatus);
  if (unreadable.length === 0) return null;
  return (
    <Button look="quiet" icon="warning" onClick={() => go({ page: "settings", tab: "sources" })}>
      {t("history-unreadable", { files: unreadable.length })}
    </Button>
  );
}
