import * as Dialog from "@radix-ui/react-dialog";
import type { ReactNode } from "react";
import { useWords } from "../i18n";
import { Button } from "./Button";

type Props = { title: string; about: string; wide?: boolean; onClose: () => void; children: ReactNode };

/** A dialog that is open for as long as it is rendered. */
export function Modal({ title, about, wide, onClose, children }: Props) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay">
          <Dialog.Content
            className="dialog stack"
            data-wide={wide}
            onInteractOutside={(event) => event.preventDefault()}
          >
            <div className="stack tight">
              <Dialog.Title>{title}</Dialog.Title>
              <Dialog.Description className="muted">{about}</Dialog.Description>
            </div>
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export function ModalActions({ children }: { children: ReactNode }) {
  const { t } = useWords();
  return (
    <div className="row end">
      <Dialog.Close asChild>
        <Button>{t("common.cancel")}</Button>
      </Dialog.Close>
      {children}
    </div>
  );
}

/** For a dialog that has nothing to confirm. */
export function ModalClose() {
  const { t } = useWords();
  return (
    <div className="row end">
      <Dialog.Close asChild>
        <Button>{t("common.close")}</Button>
      </Dialog.Close>
    </div>
  );
}
