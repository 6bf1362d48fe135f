import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { client, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { ShowView } from "../demonstration/ShowView";
import { useWords } from "../i18n";
import type { Showing } from "../shell/paths";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { type Draft, tidy, withAlignment, withTake } from "./draft";
import { RoutineForm } from "./RoutineForm";

/** The bar stays in view, so it must stay low. */
const FAULTS_SHOWN = 2;

type Props = {
  sheet: Api["Sheet"];
  title: string;
  back: ReactNode;
  initial: Draft;
  /** The name of the routine that is edited, or else the question that it answers. */
  replaces?: string;
  question?: string;
  showing?: string;
  pathTo: (showing?: Showing) => string;
  saving: { send: (routine: Api["Routine"], onKept: () => void) => void; isPending: boolean; error: Error | null };
};

/** A routine's form or, while it is being shown, the live browser. One draft outlasts both. */
export function RoutineEditor(props: Props) {
  const { sheet, title, initial, question, showing, pathTo } = props;
  const [draft, setDraft] = useDraft(`routine ${pathTo()}`, initial);
  if (!showing) return <Editor {...props} draft={draft} setDraft={setDraft} />;
  const first = showing === "show-again" ? draft.take : undefined;
  const keep = async (take: Api["Take"]) => {
    const alignment = first && (await unwrap(client.POST("/api/alignment", { body: { first, second: take } })));
    setDraft(alignment ? withAlignment(draft, alignment) : withTake(draft, take));
  };
  return (
    <ShowView sheet={sheet} about={title} question={question} first={first?.steps} onTake={keep} thenTo={pathTo()} />
  );
}

type EditorProps = Props & { draft: Draft; setDraft: (draft: Draft | undefined) => void };

function Editor({ sheet, title, back, initial, replaces, question, pathTo, saving, draft, setDraft }: EditorProps) {
  const { t, say } = useWords();
  const routine = tidy(draft.routine);
  const preview = useQuery({
    queryKey: ["routine preview", sheet.id, replaces, routine],
    queryFn: ({ signal }) =>
      unwrap(
        client.POST("/api/sheets/{sheet}/routine-preview", {
          params: { path: { sheet: sheet.id } },
          body: { routine, replaces },
          signal,
        }),
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { faults = [], lacks, cases = 0, may_write = false } = preview.data ?? {};
  const isCurrent = preview.isSuccess && !preview.isPlaceholderData;

  const writes = isCurrent && !draft.writesIsChosen ? may_write || Boolean(draft.take?.writes) : routine.writes;
  useEffect(() => {
    if (writes !== draft.routine.writes) setDraft({ ...draft, routine: { ...draft.routine, writes } });
  }, [writes, draft, setDraft]);

  // An unfinished routine can be put by, but it answers no question.
  const canSave = isCurrent && faults.length === 0 && !(question && lacks);
  const remarks = faults.length > 0 ? faults.slice(0, FAULTS_SHOWN) : lacks ? [lacks] : [];
  return (
    <Page title={title} above={back}>
      <RoutineForm sheet={sheet} draft={draft} pathTo={pathTo} onChange={setDraft} />
      <div className="action-bar">
        <Problem error={saving.error ?? preview.error} />
        <div className="row">
          <Button
            tone="primary"
            unready={!canSave}
            busy={saving.isPending}
            onClick={() => saving.send(routine, () => setDraft(undefined))}
          >
            {t(question ? "routines.saveAndRun" : "common.save")}
          </Button>
          {draft !== initial && <Button onClick={() => setDraft(undefined)}>{t("common.discard")}</Button>}
          <div className="remarks small" role="status">
            {remarks.map((remark) => (
              <p key={remark.en} className="warn">
                {say(remark)}
              </p>
            ))}
            {remarks.length === 0 && isCurrent && <p className="muted">{t("routines.calledBy", { count: cases })}</p>}
          </div>
        </div>
      </div>
    </Page>
  );
}
