import { useLocation } from "wouter";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Tabs } from "../ui/Tabs";

export function ReviewTabs({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [path] = useLocation();
  const queue = paths.queue(sheet);
  const tabs: [string, string][] = [
    [paths.questions(sheet), t("views.questions")],
    [queue, t("review.queue")],
    [paths.broken(sheet), t("views.broken")],
    [paths.approvals(sheet), t("views.approvals")],
  ];
  return <Tabs label={t("views.review")} current={tabs.some(([to]) => to === path) ? path : queue} tabs={tabs} />;
}
