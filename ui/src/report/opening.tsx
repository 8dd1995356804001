import { createContext, use } from "react";
import type { Citation } from "../bindings";
import { Button } from "../controls/Button";

export interface Opened {
  source: string;
  /** With none, the source opens at its start with no highlight. */
  citation?: Citation;
}

/** Opens a stored source beside the run. The focus goes back to `from` when it closes. */
export const OpenSource = createContext<(opened: Opened, from: HTMLElement) => void>(() => undefined);

export function SourceLink({ children, ...opened }: Opened & { children: string }) {
  const open = use(OpenSource);
  return (
    <Button look="link" onClick={(event) => open(opened, event.currentTarget)}>
      <bdi>{children}</bdi>
    </Button>
  );
}
