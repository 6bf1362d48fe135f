import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { compareRuns, differencesOf } from "../api/lists";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { Page } from "../ui/Page";
import { Empty } from "../ui/states";
import { Mark, Verdict } from "../ui/verdicts";

export function ComparisonView({ sheet, before, after }: { sheet: Api["Sheet"]; before: number; after: number }) {
  const { t } = useWords();
  const list = differencesOf(before, after);
  const counts = useQuery({
    queryKey: [...list.key, "counts"],
    queryFn: () => compareRuns(before, after, { limit: 0 }),
  }).data;
  const side = (run: number, row?: Api["RunCase"] | null) => (
    <div>
      <p className="small muted">{t("run.title", { id: run })}</p>
      {row?.verdict ? (
        <Link className="link" to={paths.result(sheet, run, row.position)}>
          <Verdict verdict={row.verdict} decision={row.decision} />
        </Link>
      ) : (
        <Mark tone="idle">{t(row ? "run.notRun" : "history.absent")}</Mark>
      )}
    </div>
  );
  return (
    <Page
      title={t("history.comparison", { before, after })}
      about={
        counts && (
          <>
            <span>{t("history.different", { count: counts.total })}</span>
            <span>{t("history.same", { count: counts.same })}</span>
          </>
        )
      }
    >
      <LongList
        list={list}
        label={t("run.verdicts")}
        rowHeight={68}
        empty={
          <Empty title={t("history.noDifference")}>
            <LinkButton to={paths.history(sheet)}>{t("views.history")}</LinkButton>
          </Empty>
        }
      >
        {(compared) => {
          const heading = (compared.after ?? compared.before)?.heading;
          return (
            <div className="compared">
              <div>{heading && <CaseName heading={heading} />}</div>
              {side(before, compared.before)}
              {side(after, compared.after)}
            </div>
          );
        }}
      </LongList>
    </Page>
  );
}
