import type { ReactNode } from "react";
import { Icon, type IconName } from "./Icon";

export function Note({
  icon = "info",
  caution = false,
  children,
}: {
  icon?: IconName;
  caution?: boolean;
  children: ReactNode;
}) {
  return (
    <div className={caution ? "note caution" : "note"}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}
