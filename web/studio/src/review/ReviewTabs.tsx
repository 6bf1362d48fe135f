import { Link, useLocation } from "wouter";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";

export function ReviewTabs({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [path] = useLocation();
  const onApprovals = path === paths.approvals(sheet);
  return (
    <nav className="segments" aria-label={t("views.review")}>
      <Link to={paths.queue(sheet)} aria-current={onApprovals ? undefined : "page"}>
        {t("review.queue")}
      </Link>
      <Link to={paths.approvals(sheet)} aria-current={onApprovals ? "page" : undefined}>
        {t("views.approvals")}
      </Link>
    </nav>
  );
}
