import type { Disclosure, Task } from "../bindings";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FailureNote } from "../controls/FailureNote";
import { useAction } from "../controls/hooks";
import { t } from "../words/catalogue";
import type { DecisionProps } from "./ClarifyDialog";
import { Disclosures, FileTextWarning } from "./Disclosures";

/** Asks before work goes to someone new. Its plan may be empty or half worked, so `tasks` go back as they came. */
export function RecipientsDialog({
  recipients,
  tasks,
  open,
  onClose,
  decide,
}: DecisionProps & { recipients: Disclosure[]; tasks: Task[] }) {
  const { act, busy, failure } = useAction();
  if (!open) return null;
  return (
    <Dialog
      title={t("recipients-title", { count: recipients.length })}
      onClose={onClose}
      onSubmit={() => act(() => decide({ kind: "approve", tasks }))}
      actions={
        <>
          <Button className="pushed" onClick={() => act(() => decide({ kind: "reject" }))}>
            {t("recipients-decline")}
          </Button>
          <Button look="primary" type="submit" busy={busy}>
            {t("plan-approve")}
          </Button>
        </>
      }
    >
      {failure && <FailureNote failure={failure} />}
      <p>{t("recipients-intro", { count: recipients.length })}</p>
      {recipients.length > 0 && (
        <>
          <FileTextWarning disclosures={recipients} />
          <div className="recipients">
            <h3 className="eyebrow">{t("recipients-would-receive")}</h3>
            <Disclosures disclosures={recipients} />
          </div>
          <p className="hint">{t("recipients-decline-hint")}</p>
        </>
      )}
    </Dialog>
  );
}
