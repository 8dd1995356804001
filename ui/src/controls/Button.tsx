import type { ComponentProps } from "react";
import { backend } from "../backend";
import { attempt } from "../state/toasts";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends ComponentProps<"button"> {
  look?: "primary" | "plain" | "quiet" | "link";
  icon?: IconName;
  /** Shows that work is going on. The button stays enabled, because a disabled one would drop the focus. */
  busy?: boolean;
}

export function Button({ look = "plain", icon, busy = false, className = "", children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${look} ${className}`} aria-busy={busy || undefined} {...rest}>
      {busy ? <Icon name="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = "", ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return <Button look="quiet" className={`square ${className}`} aria-label={label} title={label} {...rest} />;
}

/** The web view never navigates: the system's browser opens the address. */
export function WebLink({ url, children }: { url: string; children: string }) {
  return (
    <Button look="link" role="link" title={url} onClick={() => attempt(() => backend.openLink(url))}>
      <bdi>{children}</bdi>
      <Icon name="external" />
    </Button>
  );
}
