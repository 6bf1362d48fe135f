import { useMutation } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";

export function GoogleKey({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const params = { path: { project: project.id } };
  const key = useMutation({
    mutationFn: async (file: File | null) =>
      unwrap(
        file
          ? client.PUT("/api/projects/{project}/google-key", { params, body: { key: await file.text() } })
          : client.DELETE("/api/projects/{project}/google-key", { params }),
      ),
    onSuccess: refreshAll,
  });
  const address = project.google_account;

  return (
    <Section title={t("google.title")}>
      <div className="panel padded stack tight">
        <p className="muted">{address ? t("google.shareWith", { address }) : t("google.hint")}</p>
        <div className="row">
          <FileButton busy={key.isPending} onPick={key.mutate}>
            {t(address ? "google.replace" : "google.choose")}
          </FileButton>
          {address && (
            <Button tone="quiet" busy={key.isPending} onClick={() => key.mutate(null)}>
              {t("google.remove")}
            </Button>
          )}
        </div>
        <Problem error={key.error} />
      </div>
    </Section>
  );
}
