import { useMutation, useQuery } from "@tanstack/react-query";
import { Play, RotateCcw } from "lucide-react";
import { Link, useLocation } from "wouter";
import { casesOf, loadAll, totalQuery } from "../api/lists";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { CorrectButton } from "../model/Correction";
import { EnvironmentPicker } from "../projects/EnvironmentPicker";
import { MatrixButton } from "../runs/MatrixButton";
import { useFollowingSheet } from "../runs/useFollowingSheet";
import { useStartRun } from "../runs/useStartRun";
import { ReadinessCounts } from "../sheets/ReadinessCounts";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Select } from "../ui/Field";
import { LongList } from "../ui/LongList";
import { Page } from "../ui/Page";
import { Empty, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { useSearchParam } from "../ui/useSearchParam";
import { useTyping } from "../ui/useTyping";
import { VERDICTS, Verdict } from "../ui/verdicts";
import { CaseCard, CaseColumns } from "./CaseCard";

const READINESS = ["ready", "unread", "manual"] as const satisfies Api["Readiness"][];
const TYPING_PAUSE_MILLIS = 200;

export function CasesView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [path, navigate] = useLocation();
  const [search, setSearch] = useSearchParam("search");
  const [readiness, setReadiness] = useSearchParam("readiness", READINESS);
  const [verdict, setVerdict] = useSearchParam("verdict", VERDICTS);
  const list = casesOf(sheet.id, { search, readiness, verdict });
  const isFiltered = Boolean(search || readiness || verdict);
  const matching = useQuery({ ...totalQuery(list), enabled: isFiltered }).data;
  const failed = casesOf(sheet.id, { verdict: "fail" });
  const failures = useQuery(totalQuery(failed)).data ?? 0;
  useFollowingSheet(sheet);

  // Importing again may remove cases, so a selection belongs to one import.
  const [selected, setSelected] = useDraft(`selection ${sheet.id} ${sheet.imported_at}`, new Set<string>());
  const toggle = (key: string) => {
    const next = new Set(selected);
    if (!next.delete(key)) next.add(key);
    setSelected(next);
  };
  const selectMatching = useMutation({
    mutationFn: () => loadAll(list),
    onSuccess: (cases) =>
      setSelected(new Set(cases.filter(({ flags }) => flags.length === 0).map(({ heading }) => heading.key))),
  });
  const start = useStartRun(sheet, { onStarted: () => setSelected(undefined) });

  return (
    <Page
      title={t("views.cases")}
      about={<ReadinessCounts counts={sheet.counts} />}
      actions={
        <>
          <span className="without-rail">
            <LinkButton to={paths.source(sheet)}>{t("views.source")}</LinkButton>
          </span>
          <span className="without-rail">
            <LinkButton to={paths.playbook(sheet)}>{t("views.playbook")}</LinkButton>
          </span>
          <EnvironmentPicker project={sheet.project} />
          <MatrixButton sheet={sheet} />
          {failures > 0 && (
            <Button icon={RotateCcw} busy={start.isPending} onClick={() => start.run(failed)}>
              {t("run.failedAgain", { count: failures })}
            </Button>
          )}
          <Button
            tone={selected.size > 0 ? "plain" : "primary"}
            icon={Play}
            busy={start.isPending}
            onClick={() => start.run()}
          >
            {t("run.all")}
          </Button>
        </>
      }
    >
      <div className="stack tight">
        <search className="case-filters">
          <SearchBox value={search ?? ""} onChange={setSearch} />
          <Select
            label={t("cases.readiness")}
            value={readiness ?? ""}
            options={[
              ["", t("cases.anyReadiness")],
              ...READINESS.map((each) => [each, t(`readiness.${each}`)] as const),
            ]}
            onChange={(value) => setReadiness(value || undefined)}
          />
          <Select
            label={t("cases.lastVerdict")}
            value={verdict ?? ""}
            options={[["", t("cases.anyVerdict")], ...VERDICTS.map((each) => [each, t(`verdict.${each}`)] as const)]}
            onChange={(value) => setVerdict(value || undefined)}
          />
          {isFiltered && matching ? (
            <Button tone="quiet" busy={selectMatching.isPending} onClick={() => selectMatching.mutate()}>
              {t("cases.selectMatching", { count: matching })}
            </Button>
          ) : null}
        </search>
        <CaseColumns />
        <LongList
          list={list}
          label={t("views.cases")}
          rowHeight={220}
          empty={
            <Empty title={t("cases.noMatch")}>
              <Button onClick={() => navigate(path, { replace: true })}>{t("cases.clearFilters")}</Button>
            </Empty>
          }
        >
          {(testCase) => {
            const { heading, last_result: last } = testCase;
            return (
              <CaseCard
                testCase={testCase}
                before={
                  <input
                    type="checkbox"
                    aria-label={t("cases.select", { name: heading.title })}
                    checked={selected.has(heading.key)}
                    onChange={() => toggle(heading.key)}
                  />
                }
                after={
                  <>
                    {last && (
                      <Link to={paths.result(sheet, last.run, last.position)} className="link">
                        <Verdict {...last} />
                      </Link>
                    )}
                    <CorrectButton
                      small
                      iconOnly
                      sheet={sheet}
                      heading={heading}
                      interpreted={Boolean(testCase.interpreted)}
                    />
                    <Button
                      small
                      tone="quiet"
                      icon={Play}
                      title={t("run.one")}
                      aria-label={`${t("run.one")}: ${heading.title}`}
                      busy={start.isPending}
                      onClick={() => start.run([heading.key])}
                    />
                  </>
                }
              />
            );
          }}
        </LongList>
      </div>
      {(selected.size > 0 || start.error || selectMatching.error) && (
        <div className="action-bar">
          <Problem error={start.error ?? selectMatching.error} />
          {selected.size > 0 && (
            <div className="row">
              <Button tone="primary" icon={Play} busy={start.isPending} onClick={() => start.run([...selected])}>
                {t("run.selected", { count: selected.size })}
              </Button>
              <Button tone="quiet" onClick={() => setSelected(undefined)}>
                {t("cases.clearSelection")}
              </Button>
            </div>
          )}
        </div>
      )}
    </Page>
  );
}

/** Reports what was typed after a pause, so that Hangul is not searched for one stroke at a time. */
function SearchBox({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const { t } = useWords();
  const [typed, setTyped] = useTyping(value, onChange, TYPING_PAUSE_MILLIS);
  return (
    <input
      className="input case-search"
      type="search"
      aria-label={t("cases.search")}
      placeholder={t("cases.search")}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
}
