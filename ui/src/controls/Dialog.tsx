import { useId, useLayoutEffect, useRef, type ReactNode } from "react";
import { t } from "../words/catalogue";
import { Button, IconButton } from "./Button";
import { FailureNote } from "./FailureNote";
import { useAction } from "./hooks";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is drawn. The browser holds the focus in it, and gives it back. */
export function Dialog({
  title,
  wide = false,
  actions,
  onSubmit,
  onClose,
  children,
}: DialogProps & { wide?: boolean; actions: ReactNode; onSubmit: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    (element?.querySelector<HTMLElement>("[data-first]") ?? element?.querySelector("h2"))?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} className={wide ? "wide" : undefined} aria-labelledby={titleId} onCancel={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit();
        }}
      >
        <div className="dialog-head">
          <h2 id={titleId} tabIndex={-1}>
            {title}
          </h2>
          <IconButton icon="close" label={t("common-close")} onClick={onClose} />
        </div>
        <div className="dialog-body">{children}</div>
        <div className="dialog-actions">{actions}</div>
      </form>
    </dialog>
  );
}

/** A dialog that does one thing and closes, or stays open to say why it could not. */
export function ActionDialog({
  confirm,
  work,
  extra,
  children,
  ...dialog
}: DialogProps & { confirm: string; work: () => Promise<unknown>; extra?: ReactNode }) {
  const { act, busy, failure, retry } = useAction();
  return (
    <Dialog
      {...dialog}
      onSubmit={() => act(() => work().then(dialog.onClose))}
      actions={
        <>
          {extra}
          <Button className="pushed" onClick={dialog.onClose}>
            {t("common-cancel")}
          </Button>
          <Button look="primary" type="submit" busy={busy}>
            {confirm}
          </Button>
        </>
      }
    >
      {children}
      {failure && <FailureNote failure={failure} retry={retry} />}
    </Dialog>
  );
}
