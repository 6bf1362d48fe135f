import { useLocation } from "wouter";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Tabs } from "../ui/Tabs";

export function PlaybookTabs({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [path] = useLocation();
  return (
    <Tabs
      label={t("views.playbook")}
      current={path}
      tabs={[
        [paths.playbook(sheet), t("playbook.words")],
        [paths.routines(sheet), t("views.routines")],
        [paths.data(sheet), t("views.data")],
        [paths.versions(sheet), t("views.versions")],
        [paths.golden(sheet), t("views.golden")],
        [paths.release(sheet), t("views.release")],
      ]}
    />
  );
}
