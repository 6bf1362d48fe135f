import { useMutation } from "@tanstack/react-query";
import { Check, Copy } from "lucide-react";
import { useWords } from "../i18n";
import { Button } from "./Button";
import { TextField } from "./Field";
import { Modal, ModalClose } from "./Modal";
import { Problem } from "./states";

type Props = { text: () => string | Promise<string>; small?: boolean; children: string };

/** Where the browser keeps its clipboard shut, as it does over plain HTTP, the text is shown to be copied by hand. */
export function CopyButton({ text, small, children }: Props) {
  const { t } = useWords();
  const copy = useMutation({
    mutationFn: async () => {
      const content = await text();
      try {
        await navigator.clipboard.writeText(content);
        return { content, isCopied: true };
      } catch {
        return { content, isCopied: false };
      }
    },
  });
  const isCopied = copy.data?.isCopied;
  return (
    <>
      <Button
        small={small}
        icon={isCopied ? Check : Copy}
        busy={copy.isPending}
        onClick={() => copy.mutate()}
        onBlur={() => isCopied && copy.reset()}
      >
        {isCopied ? t("common.copied") : children}
      </Button>
      {(copy.isError || isCopied === false) && (
        <Modal title={children} about={t("common.notCopied")} onClose={copy.reset}>
          <Problem error={copy.error} />
          {copy.data && (
            <TextField
              label={t("common.copyByHand")}
              readOnly
              rows={8}
              value={copy.data.content}
              onFocus={({ target }) => target.select()}
              onChange={() => {}}
            />
          )}
          <ModalClose />
        </Modal>
      )}
    </>
  );
}
