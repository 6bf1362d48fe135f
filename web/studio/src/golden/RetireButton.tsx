import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { TextField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Modal, ModalActions } from "../ui/Modal";
import { Problem } from "../ui/states";

export function RetireButton({ sheet, golden, heading }: Pick<Api["Flip"], "sheet" | "golden" | "heading">) {
  const { t } = useWords();
  const [asking, setAsking] = useState(false);
  const [reason, setReason] = useState("");
  const retire = useMutation({
    mutationFn: () =>
      unwrap(
        client.POST("/api/sheets/{sheet}/golden/{golden}/retirement", {
          params: { path: { sheet, golden } },
          body: { reason },
        }),
      ),
    onSuccess: refreshAll,
  });
  const submit = () => {
    if (!retire.isPending) retire.mutate();
  };
  if (retire.isSuccess) return <span className="small muted">{t("golden.retired")}</span>;
  return (
    <>
      <Button small onClick={() => setAsking(true)}>
        {t("golden.retire")}
      </Button>
      {asking && (
        <Modal title={heading.title} about={t("golden.retireHint")} onClose={() => setAsking(false)}>
          <Form className="stack" onSubmit={submit}>
            <TextField label={t("golden.reason")} rows={3} required value={reason} onChange={setReason} />
            <Problem error={retire.error} />
            <ModalActions>
              <Button tone="danger" type="submit" busy={retire.isPending}>
                {t("golden.retire")}
              </Button>
            </ModalActions>
          </Form>
        </Modal>
      )}
    </>
  );
}
