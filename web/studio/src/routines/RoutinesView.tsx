import "./routines.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { Link, Redirect, useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { refreshAll, routinesQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { PlaybookTabs } from "../playbook/PlaybookTabs";
import { paths } from "../shell/paths";
import { BackLink, LinkButton } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { useSearchParam } from "../ui/useSearchParam";
import { draftOf, newDraft } from "./draft";
import { RoutineEditor } from "./RoutineEditor";

type Props = { sheet: Api["Sheet"] };

export function RoutinesView({ sheet }: Props) {
  const { t } = useWords();
  const add = (
    <LinkButton tone="primary" icon={Plus} to={paths.routine(sheet)}>
      {t("routines.add")}
    </LinkButton>
  );
  return (
    <Page title={t("views.routines")} about={t("routines.about")} actions={<PlaybookTabs sheet={sheet} />}>
      <Loaded query={useQuery(routinesQuery(sheet.id))}>
        {({ routines }) =>
          routines.length === 0 ? (
            <Empty title={t("routines.empty")} hint={t("routines.emptyHint")}>
              {add}
            </Empty>
          ) : (
            <>
              <ul className="panel divided" aria-label={t("views.routines")}>
                {routines.map((entry) => (
                  <Entry key={entry.routine.name} sheet={sheet} entry={entry} />
                ))}
              </ul>
              <div>{add}</div>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Entry({ sheet, entry: { routine, from_sheet, cases, lacks } }: Props & { entry: Api["RoutineEntry"] }) {
  const { t, say } = useWords();
  const { name, work, writes } = routine;
  const params = { path: { sheet: sheet.id, name } };
  return (
    <li className="cell row">
      <div className="grow">
        <Link className="strong underlined" to={paths.routine(sheet, name)}>
          {name}
        </Link>
        <p className="facts small muted">
          <span>{t(`work.${work.kind}`)}</span>
          {writes && <span>{t("routines.writes")}</span>}
          <span>{t("routines.calledBy", { count: cases })}</span>
          {from_sheet && <span>{t("routines.fromSheet", { name: from_sheet })}</span>}
        </p>
        {lacks && <p className="small warn">{say(lacks)}</p>}
      </div>
      <DeleteDialog
        compact
        label={t("common.removeNamed", { name })}
        name={name}
        whatGoes={t("routines.whatGoes")}
        remove={() => unwrap(client.DELETE("/api/sheets/{sheet}/routines/{name}", { params }))}
      />
    </li>
  );
}

export function RoutineView({ sheet, showing }: Props & { showing?: string }) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const [name] = useSearchParam("name");
  const { mutate, isPending, error } = useMutation({
    mutationFn: (routine: Api["Routine"]) =>
      unwrap(
        client.POST("/api/sheets/{sheet}/routines", {
          params: { path: { sheet: sheet.id } },
          body: { routine, replaces: name },
        }),
      ),
    onSuccess: () => void refreshAll(),
  });
  const send = (routine: Api["Routine"], onKept: () => void) =>
    mutate(routine, {
      onSuccess: () => {
        onKept();
        navigate(paths.routines(sheet));
      },
    });
  return (
    <Loaded query={useQuery(routinesQuery(sheet.id))}>
      {({ routines }) => {
        const saved = routines.find(({ routine }) => routine.name === name)?.routine;
        if (name && !saved) return <Redirect to={paths.routines(sheet)} replace />;
        return (
          <RoutineEditor
            sheet={sheet}
            title={name ?? t("routines.add")}
            back={<BackLink to={paths.routines(sheet)}>{t("routines.all")}</BackLink>}
            initial={saved ? draftOf(saved) : newDraft()}
            replaces={name}
            showing={showing}
            pathTo={(showing) => paths.routine(sheet, name, showing)}
            saving={{ send, isPending, error }}
          />
        );
      }}
    </Loaded>
  );
}
