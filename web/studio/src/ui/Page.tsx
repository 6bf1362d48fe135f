import { type ReactNode, useEffect, useId, useState } from "react";

type Props = { title: string; above?: ReactNode; about?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Page({ title, above, about, actions, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Rowcall`;
  }, [title]);
  return (
    <div className="page">
      <header className="stack tight">
        {above}
        <div className="spread">
          <div className="page-title">
            <h1>{title}</h1>
            {about && <div className="facts muted">{about}</div>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </div>
      </header>
      {children}
    </div>
  );
}

export function Section({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  const id = useId();
  return (
    <section className="stack tight" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        {hint && <p className="small muted">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

/** A part of a form that is seldom needed. */
export function Fold({ title, open, children }: { title: string; open?: boolean; children: ReactNode }) {
  // Only its first state is given: it must not close because its last row was removed.
  const [startsOpen] = useState(open);
  return (
    <details className="panel" open={startsOpen}>
      <summary>{title}</summary>
      <div className="cell stack tight">{children}</div>
    </details>
  );
}
