import { useMutation } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { ContentFacts } from "../runs/Tested";
import { ChangedCases, kindsIn } from "../sheets/ChangeReport";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { Mark } from "../ui/verdicts";
import { Diff } from "../versions/Diff";

type Props = { sheet: Api["Sheet"]; release: Api["Release"] };

export function SignOff({ sheet, release }: Props) {
  const { t, moment } = useWords();
  const { sign_off: signed, reopened } = release;
  return (
    <Section title={t("signOff.title")} hint={t("signOff.hint")}>
      <div className="panel divided">
        {signed && (
          <div className="cell">
            <p role="status">
              <Mark tone={reopened ? "needs_review" : "pass"}>
                {t(reopened ? "signOff.reopened" : "signOff.signed")}
              </Mark>
            </p>
            {signed.note && <p className="written">{signed.note}</p>}
            <p className="facts small muted">
              <span>{t("signOff.at", { time: moment(signed.at) })}</span>
              <ContentFacts {...signed} />
            </p>
          </div>
        )}
        {reopened && <Changes reopened={reopened} />}
        {(!signed || reopened) && <Signing sheet={sheet} release={release} />}
      </div>
    </Section>
  );
}

function Changes({ reopened }: { reopened: Api["Reopened"] }) {
  const { t } = useWords();
  const { content, playbook, shared_routines } = reopened;
  return (
    <>
      <div className="cell stack tight">
        <h3>{t("signOff.changes")}</h3>
        {playbook.total > 0 && <Diff diff={playbook} />}
        {shared_routines && <p>{t("signOff.sharedRoutines")}</p>}
        {content && kindsIn(reopened).length === 0 && <p>{t("signOff.reordered")}</p>}
        {!content && !shared_routines && playbook.total === 0 && <p>{t("signOff.otherVersion")}</p>}
      </div>
      <ChangedCases change={reopened} />
    </>
  );
}

function Signing({ sheet, release: { open_questions: count, sign_off } }: Props) {
  const { t } = useWords();
  const [note, setNote] = useDraft(`sign-off ${sheet.id}`, "");
  const sign = useMutation({
    mutationFn: () =>
      unwrap(client.POST("/api/sheets/{sheet}/sign-off", { params: { path: { sheet: sheet.id } }, body: { note } })),
    onSuccess: () => refreshAll().then(() => setNote(undefined)),
  });
  return (
    <Form className="cell stack tight" onSubmit={() => sign.mutate()}>
      <Field label={t("signOff.note")} placeholder={t("common.optional")} value={note} onChange={setNote} />
      <Problem error={sign.error} />
      <div className="row">
        <Button tone="primary" type="submit" unready={count > 0} busy={sign.isPending}>
          {t(sign_off ? "signOff.again" : "signOff.sign")}
        </Button>
        {count > 0 && (
          <>
            <LinkButton to={paths.questions(sheet)}>{t("questions.answerThem", { count })}</LinkButton>
            <p className="small muted">{t("signOff.questions")}</p>
          </>
        )}
      </div>
    </Form>
  );
}
