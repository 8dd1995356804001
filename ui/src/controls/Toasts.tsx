import { useEffect, useState } from "react";
import { useStore } from "../state/store";
import { dismiss, toasts, type Toast } from "../state/toasts";
import { t } from "../words/catalogue";
import { Button, IconButton } from "./Button";
import { FailureNote } from "./FailureNote";

export function Toasts() {
  return (
    <section className="toasts" aria-label={t("common-notifications")} aria-live="polite">
      {useStore(toasts).map((toast) => (
        <ToastCard key={toast.id} toast={toast} />
      ))}
    </section>
  );
}

function ToastCard({ toast }: { toast: Toast }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || "failure" in toast) return;
    const timer = setTimeout(() => dismiss(toast.id), toast.offer ? 20_000 : 4000);
    return () => clearTimeout(timer);
  }, [toast, held]);
  const thenDismiss = (act?: () => void) => () => {
    dismiss(toast.id);
    act?.();
  };
  return (
    <div
      className="toast"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      {"failure" in toast ? (
        <FailureNote failure={toast.failure} retry={thenDismiss(toast.retry)} />
      ) : (
        <>
          <p className="clipped">{toast.text}</p>
          {toast.offer && <Button onClick={thenDismiss(toast.offer.act)}>{toast.offer.label}</Button>}
        </>
      )}
      <IconButton icon="close" label={t("common-dismiss")} onClick={thenDismiss()} />
    </div>
  );
}
