import { useQuery } from "@tanstack/react-query";
import { healsQuery, isLive } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { Invitation } from "../ui/states";

/** Points to the cases that used to pass, if there are any. */
export function BrokenCases({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const enabled = !isLive(sheet.last_run);
  const count = useQuery({ ...healsQuery(sheet.id), enabled }).data?.broken.length;
  if (!enabled || !count) return null;
  return (
    <Invitation text={t("heals.invitation", { count })}>
      <LinkButton to={paths.broken(sheet)}>{t("heals.open")}</LinkButton>
    </Invitation>
  );
}
