import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { useRoute } from "wouter";
import { client, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Problem } from "../ui/states";
import { useHasModel } from "./ModelButton";

type Props = { table: Api["Table"]; onPropose: (changed: Api["ColumnChoice"][]) => void };

export function ProposeRoles({ table: { tab, columns }, onPropose }: Props) {
  const { t } = useWords();
  const project = Number(useRoute("/projects/:project/*?")[1]?.project);
  const proposal = useMutation({
    mutationFn: async () => {
      const body = { tab, columns: columns.map(({ header, samples }) => ({ header, samples })) };
      const params = { path: { project } };
      const choices = await unwrap(client.POST("/api/projects/{project}/mapping-draft", { params, body }));
      return choices.filter(({ header, role }) => columns.some((own) => own.header === header && own.role !== role));
    },
    onSuccess: onPropose,
  });
  if (!useHasModel()) return null;
  const changes = proposal.data?.map(({ header, role }) => `${header} → ${t(`role.${role}`)}`).join(", ");
  return (
    <div className="cell stack tight">
      <div className="row">
        <Button small icon={Sparkles} busy={proposal.isPending} onClick={() => proposal.mutate()}>
          {t(proposal.isPending ? "model.asking" : "model.propose")}
        </Button>
        <p className="small muted" role="status">
          {changes !== undefined && (changes ? t("model.proposed", { changes }) : t("model.agrees"))}
        </p>
      </div>
      <Problem error={proposal.error} />
    </div>
  );
}
