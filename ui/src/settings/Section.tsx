import type { ReactNode } from "react";

export function Section({ heading, hint, children }: { heading: string; hint?: string; children: ReactNode }) {
  return (
    <section className="settings-section" aria-label={heading}>
      <h2>{heading}</h2>
      {hint && <p className="hint">{hint}</p>}
      <div className="card">{children}</div>
    </section>
  );
}
