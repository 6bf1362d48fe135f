import { type MutationState, useMutation, useMutationState, useQuery } from "@tanstack/react-query";
import { Wrench } from "lucide-react";
import { useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { healsQuery, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { ReviewTabs } from "../review/ReviewTabs";
import { useFollowingSheet } from "../runs/useFollowingSheet";
import { VerdictRow } from "../runs/VerdictRow";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Empty, Loaded, Notice, Problem } from "../ui/states";

const BREAKAGES = ["claim", "target", "data"] as const satisfies Api["Breakage"][];

type Props = { sheet: Api["Sheet"] };

export function BrokenView({ sheet }: Props) {
  const { t } = useWords();
  const heals = useQuery(healsQuery(sheet.id));
  useFollowingSheet(sheet);
  return (
    <Page title={t("views.broken")} about={t("heals.about")} actions={<ReviewTabs sheet={sheet} />}>
      <Loaded query={heals}>
        {({ broken, proposals }) => (
          <>
            <Proposals sheet={sheet} proposals={proposals} />
            {broken.length === 0 && (
              <Empty title={t("heals.empty")} hint={t("heals.emptyHint")}>
                <LinkButton to={paths.dashboard(sheet)}>{t("review.toDashboard")}</LinkButton>
              </Empty>
            )}
            {BREAKAGES.filter((kind) => broken.some(({ breakage }) => breakage === kind)).map((kind) => (
              <Section key={kind} title={t(`heals.${kind}`)} hint={t(`heals.${kind}Hint`)}>
                {kind === "target" && <Search sheet={sheet} leads={proposals.length === 0} />}
                <ul className="panel divided">
                  {broken
                    .filter(({ breakage }) => breakage === kind)
                    .map(({ result: { run, case: row } }) => (
                      <li key={`${run} ${row.position}`}>
                        <VerdictRow row={row} to={paths.result(sheet, run, row.position)} />
                      </li>
                    ))}
                </ul>
              </Section>
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Search({ sheet, leads }: Props & { leads: boolean }) {
  const { t, say } = useWords();
  const mutationKey = ["heals", sheet.id];
  const { mutate } = useMutation({
    mutationKey,
    mutationFn: () => unwrap(client.POST("/api/sheets/{sheet}/heals", { params: { path: { sheet: sheet.id } } })),
    onSuccess: refreshAll,
  });
  // A search outlasts this view, so its state is read from the cache.
  const search = useMutationState<MutationState<Api["Heals"]>>({ filters: { mutationKey } }).at(-1);
  const isSearching = search?.status === "pending";
  return (
    <>
      <div className="row">
        <Button tone={leads ? "primary" : "plain"} icon={Wrench} busy={isSearching} onClick={() => mutate()}>
          {t("heals.search")}
        </Button>
        <p className="small muted" role="status">
          {t(isSearching ? "heals.searching" : "heals.searchHint")}
        </p>
      </div>
      <Problem error={search?.error ?? null} />
      {search?.data?.setbacks.map((setback) => (
        <Notice key={setback.en} tone="warn">
          {say(setback)}
        </Notice>
      ))}
    </>
  );
}

function Proposals({ sheet, proposals }: Props & { proposals: Api["Heal"][] }) {
  const { t, say } = useWords();
  const [, navigate] = useLocation();
  const request = (heal: number) => ({ params: { path: { sheet: sheet.id, heal } } });
  const decide = useMutation({
    mutationFn: async ({ id, accepted }: { id: number; accepted: boolean }) => {
      if (accepted) return unwrap(client.POST("/api/sheets/{sheet}/heals/{heal}", request(id)));
      await unwrap(client.DELETE("/api/sheets/{sheet}/heals/{heal}", request(id)));
    },
    onSuccess: refreshAll,
  });
  // A proposal is for one environment, so its cases make one run.
  const follow = (answered?: Api["Answered"]) => answered?.runs[0] && navigate(paths.run(sheet, answered.runs[0].id));
  const problem = decide.data?.problem;
  return (
    <>
      {problem && <Notice tone="warn">{t("heals.notRun", { why: say(problem) })}</Notice>}
      {proposals.length > 0 && (
        <Section title={t("heals.proposals")} hint={t("heals.proposalsHint")}>
          <ul className="panel divided">
            {proposals.map(({ id, changes, cases }, index) => (
              <li key={id} className="cell stack tight">
                <div className="strong">
                  {changes.map((change) => (
                    <p key={change.en}>{say(change)}</p>
                  ))}
                </div>
                <div>
                  {cases.map((heading) => (
                    <CaseName key={heading.key} heading={heading} />
                  ))}
                </div>
                {decide.variables?.id === id && <Problem error={decide.error} />}
                <div className="row">
                  <Button
                    tone={index === 0 ? "primary" : "plain"}
                    busy={decide.isPending}
                    onClick={() => decide.mutate({ id, accepted: true }, { onSuccess: follow })}
                  >
                    {t("heals.accept")}
                  </Button>
                  <Button busy={decide.isPending} onClick={() => decide.mutate({ id, accepted: false })}>
                    {t("heals.dismiss")}
                  </Button>
                </div>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
