import { useEffect, useId, useLayoutEffect, useRef, useState, type ComponentProps, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { placeBy } from "../controls/floating";
import { language } from "../words/language";

/** Long enough for the pointer to cross from the mark to its card. */
const LINGER_MS = 120;

/** A small button in the text, which shows a card while it is hovered or focused. */
export function Mark({ card, onClick, ...button }: ComponentProps<"button"> & { card: ReactNode }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const floating = useRef<HTMLDivElement>(null);
  const leaving = useRef<number>(undefined);
  const id = useId();

  useLayoutEffect(() => {
    if (anchor && floating.current) placeBy(anchor, floating.current, "centre");
  }, [anchor]);

  useEffect(() => {
    if (!anchor) return;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const follow = () => {
      const { top, bottom } = anchor.getBoundingClientRect();
      if (bottom < 0 || top > innerHeight) setAnchor(null);
      else if (floating.current) placeBy(anchor, floating.current, "centre");
    };
    addEventListener("scroll", follow, options);
    addEventListener("keydown", ({ key }) => key === "Escape" && setAnchor(null), options);
    return () => listening.abort();
  }, [anchor]);

  const stay = () => clearTimeout(leaving.current);
  const leave = () => {
    leaving.current = window.setTimeout(() => setAnchor(null), LINGER_MS);
  };
  const show = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    stay();
    setAnchor(currentTarget);
  };

  return (
    <>
      <button
        type="button"
        {...button}
        aria-describedby={anchor ? id : undefined}
        onPointerEnter={show}
        onPointerLeave={leave}
        onFocus={(event) => event.currentTarget.matches(":focus-visible") && show(event)}
        onBlur={() => setAnchor(null)}
        onClick={(event) => {
          setAnchor(onClick ? null : event.currentTarget);
          onClick?.(event);
        }}
      />
      {anchor &&
        createPortal(
          <div
            ref={floating}
            id={id}
            className="hover-card"
            role="tooltip"
            lang={language.get()}
            onPointerEnter={stay}
            onPointerLeave={leave}
          >
            {card}
          </div>,
          document.body,
        )}
    </>
  );
}
