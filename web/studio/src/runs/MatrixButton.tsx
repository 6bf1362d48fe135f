import { useMutation } from "@tanstack/react-query";
import { Layers, Play } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { useEnvironment } from "../projects/EnvironmentPicker";
import { paths } from "../shell/paths";
import { Button } from "../ui/Button";
import { Check } from "../ui/Field";
import { Modal, ModalActions } from "../ui/Modal";
import { Problem } from "../ui/states";

export function MatrixButton({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  if (useEnvironment(sheet.project).all.length === 1) return null;
  return (
    <>
      <Button icon={Layers} onClick={() => setOpen(true)}>
        {t("matrix.title")}
      </Button>
      {open && <MatrixDialog sheet={sheet} onClose={() => setOpen(false)} />}
    </>
  );
}

function MatrixDialog({ sheet, onClose }: { sheet: Api["Sheet"]; onClose: () => void }) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const { all } = useEnvironment(sheet.project);
  const [environments, setEnvironments] = useState(all.map(({ id }) => id));
  const params = { path: { sheet: sheet.id } };
  const start = useMutation({
    mutationFn: () => unwrap(client.POST("/api/sheets/{sheet}/matrix", { params, body: { environments } })),
    onSettled: () => void refreshAll(),
  });
  const open = (runs: Api["Run"][]) => {
    const ids = runs.map(({ id }) => id);
    navigate(paths.matrix(sheet, ids));
  };
  return (
    <Modal title={t("matrix.title")} about={t("matrix.about")} onClose={onClose}>
      <div className="stack tight">
        {all.map(({ id, name }) => (
          <Check
            key={id}
            label={name}
            checked={environments.includes(id)}
            onChange={(on) => setEnvironments(on ? [...environments, id] : environments.filter((each) => each !== id))}
          />
        ))}
      </div>
      <Problem error={start.error} />
      <ModalActions>
        <Button
          tone="primary"
          icon={Play}
          busy={start.isPending}
          unready={environments.length === 0}
          onClick={() => start.mutate(undefined, { onSuccess: open })}
        >
          {t("matrix.start", { count: environments.length })}
        </Button>
      </ModalActions>
    </Modal>
  );
}
