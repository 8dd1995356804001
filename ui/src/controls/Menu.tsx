import { useLayoutEffect, useRef, useState, type KeyboardEvent } from "react";
import { Button, IconButton, type ButtonProps } from "./Button";
import { placeBy, stepTo } from "./floating";
import { Icon } from "./Icon";

export interface MenuItem {
  label: string;
  act: () => void;
  danger?: boolean;
}

interface MenuProps extends Pick<ButtonProps, "look" | "icon" | "className"> {
  label: string;
  /** `false` stands for an item that does not apply. */
  items: (MenuItem | false)[];
}

/** A button that opens a menu. With the `more` icon, its label is not drawn. */
export function Menu({ label, items, ...look }: MenuProps) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const [anchor, list] = [button.current, menu.current];
    if (!open || !anchor || !list) return;
    const follow = () => placeBy(anchor, list, "end");
    const closeIfOutside = ({ target }: Event) => {
      if (!list.contains(target as Node) && !anchor.contains(target as Node)) setOpen(false);
    };
    follow();
    list.querySelector("button")?.focus({ preventScroll: true });
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("pointerdown", closeIfOutside, options);
    addEventListener("scroll", follow, options);
    addEventListener("resize", follow, options);
    return () => listening.abort();
  }, [open]);

  function close() {
    setOpen(false);
    button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const entries = [...event.currentTarget.querySelectorAll("button")];
    const next = stepTo(entries, entries.indexOf(event.target as HTMLButtonElement), event.key, "column");
    if (next || event.key === "Escape") event.preventDefault();
    if (event.key === "Escape" || event.key === "Tab") close();
    next?.focus();
  }

  const opener = { ...look, ref: button, "aria-haspopup": true, "aria-expanded": open, onClick: () => setOpen(!open) };
  return (
    <>
      {look.icon === "more" ? (
        <IconButton {...opener} icon="more" label={label} />
      ) : (
        <Button {...opener}>
          {label}
          <Icon name="down" />
        </Button>
      )}
      {open && (
        <div ref={menu} className="menu" role="menu" aria-label={label} tabIndex={-1} onKeyDown={onKeyDown}>
          {items
            .filter((item) => item !== false)
            .map(({ label, act, danger }) => (
              <button
                key={label}
                type="button"
                role="menuitem"
                className={danger ? "danger" : undefined}
                onClick={() => {
                  close();
                  act();
                }}
              >
                {label}
              </button>
            ))}
        </div>
      )}
    </>
  );
}
