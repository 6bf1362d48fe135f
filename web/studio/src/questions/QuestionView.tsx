import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { client, Refusal, unwrap } from "../api/client";
import { questionsQuery } from "../api/queries";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { newDraft } from "../routines/draft";
import { RoutineEditor } from "../routines/RoutineEditor";
import { paths } from "../shell/paths";
import { BackLink, Button, LinkButton } from "../ui/Button";
import { Fold, Page } from "../ui/Page";
import { Empty, Loaded, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { AnswerFields, type Given, NOTHING_GIVEN, replyOf } from "./AnswerFields";
import { ByRoutine } from "./ByRoutine";
import { LastAnswer } from "./LastAnswer";
import { PointingPicture } from "./PointingPicture";
import { useAnswer } from "./useAnswer";

type Address = { sheet: Api["Sheet"]; id: string };
type Props = { sheet: Api["Sheet"]; detail: Api["QuestionDetail"] };

function WithQuestion({ sheet, id, children }: Address & { children: (detail: Api["QuestionDetail"]) => ReactNode }) {
  const { t } = useWords();
  const detail = useQuery({
    queryKey: ["sheet", sheet.id, "question", id],
    queryFn: () =>
      unwrap(
        client.GET("/api/sheets/{sheet}/questions/{question}", { params: { path: { sheet: sheet.id, question: id } } }),
      ),
    // A screen from an earlier run is no use: an answer that points at it is refused.
    gcTime: 0,
  });
  if (!detail.data && detail.error instanceof Refusal && detail.error.status === 404) {
    return (
      <Page title={t("views.questions")}>
        <Empty title={t("questions.gone")}>
          <LinkButton to={paths.questions(sheet)}>{t("questions.all")}</LinkButton>
        </Empty>
      </Page>
    );
  }
  return <Loaded query={detail}>{children}</Loaded>;
}

export function QuestionView({ sheet, id }: Address) {
  return (
    <WithQuestion sheet={sheet} id={id}>
      {(detail) => <Question sheet={sheet} detail={detail} />}
    </WithQuestion>
  );
}

export function QuestionRoutineView({ sheet, id, showing }: Address & { showing?: string }) {
  return (
    <WithQuestion sheet={sheet} id={id}>
      {(detail) => <QuestionRoutine sheet={sheet} detail={detail} showing={showing} />}
    </WithQuestion>
  );
}

function Question({ sheet, detail }: Props) {
  const { t, say } = useWords();
  const { question, cases, screenshot, elements, changes } = detail;
  const answer = useAnswer(sheet, detail);
  const [given, setGiven] = useDraft<Given>(`answer ${question.id} ${cases[0]?.run}`, NOTHING_GIVEN);
  const reply = replyOf(detail, given);
  const open = useQuery(questionsQuery(sheet.id)).data?.open ?? [];
  const next = open[(open.findIndex(({ id }) => id === question.id) + 1) % open.length];
  const canPoint = question.kind !== "precondition";
  const leadsWithRoutine = question.kind === "step" || question.kind === "precondition";
  const byRoutine = <ByRoutine sheet={sheet} question={question} leads={leadsWithRoutine && !reply} answer={answer} />;

  return (
    <Page
      title={say(question.text)}
      above={<BackLink to={paths.questions(sheet)}>{t("questions.all")}</BackLink>}
      about={
        <>
          <span>{t("questions.frees", { count: question.cases })}</span>
          {open.length > 0 && <span>{t("questions.left", { count: open.length })}</span>}
        </>
      }
    >
      <LastAnswer sheet={sheet} />
      <div className="beside">
        <div className="stack">
          {screenshot ? (
            <PointingPicture
              shot={screenshot}
              elements={canPoint ? elements : []}
              picked={given.node}
              marked={given.changes.flatMap((index) => changes[index]?.rect ?? [])}
              onPick={(node) => setGiven({ ...given, node })}
            />
          ) : (
            <p className="panel cell muted">{t("result.noScreen")}</p>
          )}
          <Fold title={t("questions.cases")} open={!screenshot}>
            {cases.map(({ run, case: { heading, position } }) => (
              <Link key={`${run} ${position}`} className="link" to={paths.result(sheet, run, position)}>
                <CaseName heading={heading} />
              </Link>
            ))}
            {question.cases > cases.length && (
              <p className="muted">{t("common.more", { count: question.cases - cases.length })}</p>
            )}
          </Fold>
        </div>
        <div className="loose">
          {leadsWithRoutine && byRoutine}
          {canPoint && <AnswerFields sheet={sheet} detail={detail} given={given} onChange={setGiven} />}
          {!leadsWithRoutine && question.kind !== "proof" && byRoutine}
        </div>
      </div>
      <div className="action-bar review-bar">
        <Problem error={answer.error} />
        <div className="row">
          {canPoint ? (
            <Button
              tone={reply || !leadsWithRoutine ? "primary" : "plain"}
              unready={!reply}
              busy={answer.isPending}
              onClick={() => reply && answer.send(reply, () => setGiven(undefined))}
            >
              {t("questions.answer")}
            </Button>
          ) : (
            <Button busy={answer.isPending} onClick={() => answer.send({ kind: "assume" })}>
              {t("questions.assume")}
            </Button>
          )}
          <Button busy={answer.isPending} onClick={() => answer.send({ kind: "by_hand" })}>
            {t("questions.byHand")}
          </Button>
          {next && next.id !== question.id && (
            <LinkButton tone="quiet" to={paths.question(sheet, next.id)}>
              {t("review.skip")}
            </LinkButton>
          )}
        </div>
      </div>
    </Page>
  );
}

function QuestionRoutine({ sheet, detail, showing }: Props & { showing?: string }) {
  const { t, say } = useWords();
  const { id, text, sentence } = detail.question;
  const answer = useAnswer(sheet, detail);
  return (
    <RoutineEditor
      sheet={sheet}
      title={say(text)}
      back={<BackLink to={paths.question(sheet, id)}>{t("questions.back")}</BackLink>}
      initial={newDraft(sentence)}
      question={id}
      showing={showing}
      pathTo={(showing) => paths.routineFor(sheet, id, showing)}
      saving={{ ...answer, send: (routine, onKept) => answer.send({ kind: "routine", routine }, onKept) }}
    />
  );
}
