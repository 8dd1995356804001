import { copy, uncopied } from "../state/clipboard";
import { useStore } from "../state/store";
import { common } from "../words/common";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

export function CopyDialog() {
  const text = useStore(uncopied);
  if (text === null) return null;
  return (
    <Dialog
      title={common.readyToCopy}
      onClose={() => uncopied.set(null)}
      onSubmit={() => void copy(text)}
      actions={
        <Button look="primary" type="submit" className="pushed">
          {common.copy}
        </Button>
      }
    >
      <textarea
        aria-label={common.readyToCopy}
        data-first
        readOnly
        rows={10}
        value={text}
        onFocus={(event) => event.target.select()}
      />
    </Dialog>
  );
}
