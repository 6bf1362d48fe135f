import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { Refusal } from "../api/client";
import { useWords } from "../i18n";
import { Button, LinkButton } from "./Button";

const Rejection = lazy(() => import("../golden/Rejection"));

export function Loading({ label, children }: { label?: string; children?: ReactNode }) {
  const { t } = useWords();
  return (
    <div className="state loading">
      <p className="muted" role="status">
        {label ?? t("common.loading")}
      </p>
      {children}
    </div>
  );
}

/** `children` is the one next action. */
export function Empty({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }) {
  return (
    <div className="state panel">
      <div>
        <p className="strong">{title}</p>
        {hint && <p className="muted">{hint}</p>}
      </div>
      {children}
    </div>
  );
}

/** Points to another view that has something to do. `children` is the link. */
export function Invitation({ text, children }: { text: string; children: ReactNode }) {
  return (
    <div className="panel cell spread">
      <p>{text}</p>
      {children}
    </div>
  );
}

export function Notice({ tone, action, children }: { tone: "fail" | "warn"; action?: ReactNode; children: ReactNode }) {
  return (
    <div className={`notice ${tone}`} role="alert">
      <CircleAlert aria-hidden />
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Problem({ error, action }: { error: Error | null; action?: ReactNode }) {
  const { t, say } = useWords();
  if (!error) return null;
  const flips = error instanceof Refusal && error.detail.flips;
  if (flips)
    return (
      <Suspense>
        <Rejection flips={flips} />
      </Suspense>
    );
  return (
    <Notice tone="fail" action={action}>
      {error instanceof Refusal ? say(error.detail.message) : t("common.unreachable")}
    </Notice>
  );
}

/** Why a query failed, with the way on: home if the thing is gone, or else another try. */
export function QueryProblem({ query }: { query: UseQueryResult<unknown> }) {
  const { t } = useWords();
  const gone = query.error instanceof Refusal && query.error.status === 404;
  const action = gone ? (
    <LinkButton small to="/">
      {t("common.toProjects")}
    </LinkButton>
  ) : (
    <Button small busy={query.isFetching} onClick={() => query.refetch()}>
      {t("common.retry")}
    </Button>
  );
  return <Problem error={query.error} action={action} />;
}

export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <QueryProblem query={query} /> : <Loading />;
}
