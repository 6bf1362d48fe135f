import { useQuery } from "@tanstack/react-query";
import { isLive, questionsQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { Invitation } from "../ui/states";

/** Points to the questions, since one answer saves reviewing many cases. */
export function OpenQuestions({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const enabled = sheet.standing.needs_review > 0 && !isLive(sheet.last_run);
  const count = useQuery({ ...questionsQuery(sheet.id), enabled }).data?.open.length;
  if (!enabled || !count) return null;
  return (
    <Invitation text={t("questions.invitation")}>
      <LinkButton to={paths.questions(sheet)}>{t("questions.answerThem", { count })}</LinkButton>
    </Invitation>
  );
}
