import { useId, useLayoutEffect, useRef, type ReactNode } from "react";
import { stepTo } from "./floating";

interface TabsProps<Tab extends string> {
  label: string;
  tabs: readonly Tab[];
  names: Record<Tab, string>;
  current: Tab;
  onChange: (tab: Tab) => void;
  children: ReactNode;
}

export function Tabs<Tab extends string>({ label, tabs, names, current, onChange, children }: TabsProps<Tab>) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  // The tabs stay in view over a long panel, and the next one should not open half-way down.
  useLayoutEffect(() => {
    if (panel.current && panel.current.getBoundingClientRect().top < 0) panel.current.scrollIntoView();
  }, [current]);
  return (
    <>
      <div className="tabs" role="tablist" aria-label={label}>
        {tabs.map((tab, index) => (
          <button
            key={tab}
            id={id + tab}
            type="button"
            role="tab"
            aria-selected={tab === current}
            aria-controls={id}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChange(tab)}
            onKeyDown={(event) => {
              const next = stepTo(tabs, index, event.key, "row");
              if (!next) return;
              event.preventDefault();
              onChange(next);
              document.getElementById(id + next)?.focus();
            }}
          >
            {names[tab]}
          </button>
        ))}
      </div>
      <div ref={panel} id={id} className="tab-panel" role="tabpanel" aria-labelledby={id + current} tabIndex={0}>
        {children}
      </div>
    </>
  );
}
