// biome-ignore-all lint/suspicious/noArrayIndexKey: a ledger only grows.
import type { Api } from "../api/types";
import { useWords } from "../i18n";

const COUNTS = ["input", "cached", "output", "reasoning"] as const;
const LISTED_CALLS = 200;

export function ModelName({ model }: { model: Pick<Api["RunModel"], "model" | "reasoning"> }) {
  const { t } = useWords();
  const name = model.reasoning ? `${model.model} (${t(`reasoning.${model.reasoning}`)})` : model.model;
  return <span>{t("model.named", { name })}</span>;
}

/** A sum that some call did not report is shown as a lower bound, and never as a total. */
export function UsageFacts({ usage: { calls, failed, observed, total } }: { usage: Api["Usage"] }) {
  const { t, number } = useWords();
  const tokens = (count: "input" | "output") => {
    const [whole, seen] = [total[count], observed[count]];
    if (whole != null) return number(whole);
    return seen == null ? t("usage.unknown") : t("usage.atLeast", { tokens: seen });
  };
  return (
    <>
      <span>{t("usage.calls", { count: calls })}</span>
      {failed > 0 && <span className="warn">{t("usage.failed", { count: failed })}</span>}
      {calls > 0 && <span>{t("usage.tokens", { input: tokens("input"), output: tokens("output") })}</span>}
    </>
  );
}

export function Ledger({ title, ledger: { usage, cases, calls } }: { title: string; ledger: Api["Ledger"] }) {
  const { t, say, number, duration } = useWords();
  if (calls.length === 0) return null;
  const headings = new Map(cases.map(({ position, heading }) => [position, heading.id ?? heading.title]));
  const cells = (tokens: Api["Tokens"]) =>
    COUNTS.map((count) => <td key={count}>{tokens[count] == null ? "–" : number(tokens[count])}</td>);
  return (
    <details className="panel">
      <summary>
        {title}{" "}
        <span className="facts small muted">
          <UsageFacts usage={usage} />
        </span>
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to scroll it. */}
      <section className="ledger small" tabIndex={0} aria-label={title}>
        <table>
          <caption className="muted">{t("usage.hint")}</caption>
          <thead className="muted">
            <tr>
              <th>{t("usage.call")}</th>
              {COUNTS.map((count) => (
                <th key={count}>{t(`usage.${count}`)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(["total", "observed"] as const).map((sum) => (
              <tr key={sum} className="strong">
                <th>{t(`usage.${sum}`)}</th>
                {cells(usage[sum])}
              </tr>
            ))}
            {calls.slice(-LISTED_CALLS).map((call, index) => (
              <tr key={index}>
                <th>
                  <span className="facts">
                    <span>{t(`purpose.${call.purpose}`)}</span>
                    {call.position != null && <span>{headings.get(call.position)}</span>}
                    {call.attempt > 1 && <span>{t("usage.attempt", { attempt: call.attempt })}</span>}
                    <span className="muted">
                      {call.requested_model}
                      {call.named_model && call.named_model !== call.requested_model && ` → ${call.named_model}`}
                    </span>
                    <span className="muted">{duration(call.millis)}</span>
                  </span>
                  {call.problem && <p className="warn">{say(call.problem)}</p>}
                </th>
                {cells(call.tokens)}
              </tr>
            ))}
          </tbody>
        </table>
        {calls.length > LISTED_CALLS && (
          <p className="cell muted">{t("common.more", { count: calls.length - LISTED_CALLS })}</p>
        )}
      </section>
    </details>
  );
}
