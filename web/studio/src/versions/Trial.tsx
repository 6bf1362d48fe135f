import { useMutation } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";
import { countDone, ProgressBar, Totals } from "../ui/verdicts";
import { Diff } from "./Diff";

export function Trial({ sheet, trial }: { sheet: Api["Sheet"]; trial: Api["TrialReport"] }) {
  const { t, moment, duration } = useWords();
  const params = { path: { sheet: sheet.id } };
  const end = useMutation({
    mutationFn: (how: "promote" | "drop") =>
      unwrap(
        how === "promote"
          ? client.POST("/api/sheets/{sheet}/trial/promotion", { params })
          : client.DELETE("/api/sheets/{sheet}/trial", { params }),
      ),
    onSuccess: refreshAll,
  });
  const { share } = trial;
  return (
    <Section title={t("trial.title", { version: trial.version })} hint={t("trial.hint")}>
      <div className="panel divided">
        <p className="cell facts">
          <span>{t("counts.cases", { count: trial.cases })}</span>
          <span>
            {share.kind === "percent"
              ? t("trial.share", { percent: share.percent })
              : [share.column, share.values.join(", ")].filter(Boolean).join(": ")}
          </span>
          <span className="muted">{t("trial.since", { time: moment(trial.started_at) })}</span>
        </p>
        <ul className="cell columns">
          {trial.figures.map(({ version, totals, mean_millis }) => {
            const cases = countDone(totals);
            return (
              <li key={version} className="stack tight">
                <p className="marks">
                  <span className="strong">{t("versions.name", { version })}</span>
                  <span className="small muted">
                    {t(version === trial.version ? "versions.onTrial" : "versions.inUse")}
                  </span>
                </p>
                <p className="marks">
                  <Totals totals={totals} />
                  <span className="small muted">
                    {cases > 0 ? t("trial.mean", { time: duration(mean_millis) }) : t("project.neverRun")}
                  </span>
                </p>
                {cases > 0 && <ProgressBar run={{ totals, cases }} />}
              </li>
            );
          })}
        </ul>
        <div className="cell stack tight">
          <h3>{t("trial.diff")}</h3>
          <Diff diff={trial.diff} />
          <Problem error={end.error} />
          <div className="row">
            <Button busy={end.isPending} onClick={() => end.mutate("promote")}>
              {t("trial.promote")}
            </Button>
            <Button busy={end.isPending} onClick={() => end.mutate("drop")}>
              {t("trial.drop")}
            </Button>
          </div>
        </div>
      </div>
    </Section>
  );
}
