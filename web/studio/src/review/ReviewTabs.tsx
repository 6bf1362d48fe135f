import { useLocation } from "wouter";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Tabs } from "../ui/Tabs";

export function ReviewTabs({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [path] = useLocation();
  const [questions, queue, approvals] = [paths.questions(sheet), paths.queue(sheet), paths.approvals(sheet)];
  return (
    <Tabs
      label={t("views.review")}
      current={path === questions || path === approvals ? path : queue}
      tabs={[
        [questions, t("views.questions")],
        [queue, t("review.queue")],
        [approvals, t("views.approvals")],
      ]}
    />
  );
}
