import { copy, uncopied } from "../state/clipboard";
import { useStore } from "../state/store";
import { t } from "../words/catalogue";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

export function CopyDialog() {
  const text = useStore(uncopied);
  if (text === null) return null;
  return (
    <Dialog
      title={t("common-ready-to-copy")}
      onClose={() => uncopied.set(null)}
      onSubmit={() => void copy(text)}
      actions={
        <Button look="primary" type="submit" className="pushed">
          {t("common-copy")}
        </Button>
      }
    >
      <textarea
        aria-label={t("common-ready-to-copy")}
        data-first
        readOnly
        rows={10}
        value={text}
        onFocus={(event) => event.target.select()}
      />
    </Dialog>
  );
}
