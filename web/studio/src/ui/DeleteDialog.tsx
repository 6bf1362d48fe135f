import * as Dialog from "@radix-ui/react-dialog";
import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type MouseEvent, useState } from "react";
import { useLocation } from "wouter";
import { refreshAll } from "../api/queries";
import { useWords } from "../i18n";
import { Button } from "./Button";
import { Problem } from "./states";

type Props = {
  label: string;
  name: string;
  whatGoes: string;
  remove: () => Promise<unknown>;
  thenTo?: string;
  compact?: boolean;
};

/** Asks twice: first with what will go, then whether that is final. */
export function DeleteDialog({ label, name, whatGoes, remove, thenTo, compact }: Props) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const [askedOnce, setAskedOnce] = useState(false);
  const removal = useMutation({
    mutationFn: remove,
    onSuccess: () => {
      if (thenTo) navigate(thenTo, { replace: true });
      refreshAll();
    },
  });
  const startOver = () => {
    setAskedOnce(false);
    removal.reset();
  };
  const agree = (event: MouseEvent) => {
    // A double click is one answer, not two.
    if (event.detail > 1) return;
    if (askedOnce) removal.mutate();
    else setAskedOnce(true);
  };

  return (
    <Dialog.Root onOpenChange={startOver}>
      <Dialog.Trigger asChild>
        {compact ? (
          <Button small tone="quiet" icon={Trash2} aria-label={label} />
        ) : (
          <Button tone="danger" icon={Trash2}>
            {label}
          </Button>
        )}
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay">
          <Dialog.Content className="dialog stack" role="alertdialog">
            <div className="stack tight" aria-live="polite">
              <Dialog.Title>{askedOnce ? t("delete.again") : t("delete.ask", { name })}</Dialog.Title>
              <Dialog.Description className="muted">
                {askedOnce ? t("delete.final", { name }) : whatGoes}
              </Dialog.Description>
            </div>
            <Problem error={removal.error} />
            <div className="row end" key={String(askedOnce)}>
              <Dialog.Close asChild>
                <Button autoFocus>{t("common.cancel")}</Button>
              </Dialog.Close>
              <Button tone="danger" busy={removal.isPending} onClick={agree}>
                {askedOnce ? t("delete.forGood") : t("delete.continue")}
              </Button>
            </div>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
