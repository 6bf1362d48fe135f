import * as Menu from "@radix-ui/react-dropdown-menu";
import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useRef, useState } from "react";
import { columnsQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Modal, ModalClose } from "../ui/Modal";
import { Loaded } from "../ui/states";

const FILES = ["xlsx", "html", "junit", "json", "bundle"] as const satisfies Api["Format"][];

type Props = { run: number; busy: boolean; onDownload: (format: Api["Format"]) => void };

export function ExportMenu({ run, busy, onDownload }: Props) {
  const { t } = useWords();
  const [showsColumns, setShowsColumns] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  const closeColumns = () => {
    setShowsColumns(false);
    // The item that opened the dialog is gone, and cannot take the focus back.
    setTimeout(() => trigger.current?.focus());
  };
  const item = (format: Api["Format"], onSelect: () => void) => (
    <Menu.Item key={format} className="menu-item explained" disabled={busy} onSelect={onSelect}>
      {t(`export.${format}`)}
      <span className="small muted">{t(`export.${format}Hint`)}</span>
    </Menu.Item>
  );
  return (
    <>
      <Menu.Root modal={false}>
        <Menu.Trigger asChild>
          <Button ref={trigger} icon={Download} busy={busy} aria-busy={busy || undefined}>
            {t("export.title")}
          </Button>
        </Menu.Trigger>
        <Menu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          {FILES.map((format) => item(format, () => onDownload(format)))}
          <Menu.Separator className="menu-rule" />
          {item("column", () => setShowsColumns(true))}
        </Menu.Content>
      </Menu.Root>
      {showsColumns && <Columns run={run} onClose={closeColumns} />}
    </>
  );
}

function Columns({ run, onClose }: { run: number; onClose: () => void }) {
  const { t, language } = useWords();
  return (
    <Modal title={t("export.column")} about={t("export.paste")} onClose={onClose}>
      <Loaded query={useQuery(columnsQuery(run, language))}>
        {(columns) => (
          <ul className="panel divided">
            {columns.map(({ tab, text }) => (
              <li key={tab ?? ""} className="cell spread">
                <span className="grow">{tab ?? t("export.wholeSheet")}</span>
                <CopyButton small text={() => text}>
                  {t("common.copy")}
                </CopyButton>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <ModalClose />
    </Modal>
  );
}
