import "./questions.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { client, unwrap } from "../api/client";
import { questionsQuery, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { ReviewTabs } from "../review/ReviewTabs";
import { NeverRun } from "../runs/NeverRun";
import { useFollowingSheet } from "../runs/useFollowingSheet";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Modal, ModalActions } from "../ui/Modal";
import { Page, Section } from "../ui/Page";
import { Empty, Loaded, Problem } from "../ui/states";
import { LastAnswer } from "./LastAnswer";

type Props = { sheet: Api["Sheet"] };

export function QuestionsView({ sheet }: Props) {
  const { t } = useWords();
  const questions = useQuery(questionsQuery(sheet.id));
  useFollowingSheet(sheet);
  return (
    <Page title={t("views.questions")} about={t("questions.about")} actions={<ReviewTabs sheet={sheet} />}>
      <LastAnswer sheet={sheet} />
      <Loaded query={questions}>
        {({ open, resolved, other_cases }) => (
          <>
            {sheet.last_run ? <Open sheet={sheet} open={open} /> : <NeverRun sheet={sheet} />}
            {other_cases > 0 && (
              <div className="spread">
                <p className="muted">{t("questions.others", { count: other_cases })}</p>
                <LinkButton to={paths.queue(sheet)}>{t("approvals.toReview")}</LinkButton>
              </div>
            )}
            {resolved.length > 0 && (
              <Section title={t("questions.resolved")}>
                <ul className="panel divided">
                  {resolved.map((answer) => (
                    <Resolved key={answer.id} sheet={sheet} resolved={answer} />
                  ))}
                </ul>
              </Section>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Open({ sheet, open }: Props & { open: Api["Question"][] }) {
  const { t, say } = useWords();
  if (open.length === 0) {
    return (
      <Empty title={t("questions.empty")} hint={t("questions.emptyHint")}>
        <LinkButton to={paths.dashboard(sheet)}>{t("review.toDashboard")}</LinkButton>
      </Empty>
    );
  }
  return (
    <Section title={t("questions.open")} hint={t("questions.openHint")}>
      <ol className="panel divided">
        {open.map(({ id, kind, text, cases }) => (
          <li key={id}>
            <Link className="cell row linked" to={paths.question(sheet, id)}>
              <span className="question-text">{say(text)}</span>
              <span className="tag">{t(`topic.${kind}`)}</span>
              <span className="small muted">{t("questions.frees", { count: cases })}</span>
            </Link>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function Resolved({ sheet, resolved: { id, question, answer, decision, at } }: Props & { resolved: Api["Resolved"] }) {
  const { t, say, moment } = useWords();
  const [asking, setAsking] = useState(false);
  const withdraw = useMutation({
    mutationFn: () =>
      unwrap(
        client.DELETE("/api/sheets/{sheet}/answers/{answer}", { params: { path: { sheet: sheet.id, answer: id } } }),
      ),
    onSuccess: refreshAll,
  });
  return (
    <li className="cell row">
      <div className="question-text">
        <p className="muted">{say(question)}</p>
        <p>{say(answer)}</p>
        <p className="facts small muted">
          <span>{say(decision)}</span>
          <span>{moment(at)}</span>
        </p>
      </div>
      <Button small onClick={() => setAsking(true)}>
        {t("questions.withdraw")}
      </Button>
      {asking && (
        <Modal title={t("questions.withdrawAsk")} about={t("questions.withdrawHint")} onClose={() => setAsking(false)}>
          <p>{say(question)}</p>
          <Problem error={withdraw.error} />
          <ModalActions>
            <Button tone="danger" busy={withdraw.isPending} onClick={() => withdraw.mutate()}>
              {t("questions.withdraw")}
            </Button>
          </ModalActions>
        </Modal>
      )}
    </li>
  );
}
