import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { loadVersions, versionsOf } from "../api/lists";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { asBody } from "../api/uploads";
import { useWords } from "../i18n";
import { PlaybookTabs } from "../playbook/PlaybookTabs";
import { useFollowingSheet } from "../runs/useFollowingSheet";
import { Button } from "../ui/Button";
import { Check } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { LongList } from "../ui/LongList";
import { Modal, ModalActions } from "../ui/Modal";
import { Page, Section } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";
import { Mark } from "../ui/verdicts";
import { Diff } from "./Diff";
import { Trial } from "./Trial";
import { TrialDialog } from "./TrialDialog";

type Props = { sheet: Api["Sheet"] };

export function VersionsView({ sheet }: Props) {
  const { t } = useWords();
  const [importing, setImporting] = useState(false);
  const list = versionsOf(sheet.id);
  const state = useQuery({ queryKey: [...list.key, "state"], queryFn: () => loadVersions(sheet.id, { limit: 1 }) });
  useFollowingSheet(sheet);
  return (
    <Page title={t("views.versions")} about={t("versions.about")} actions={<PlaybookTabs sheet={sheet} />}>
      <Loaded query={state}>
        {({ current, trial }) => (
          <>
            {trial && <Trial sheet={sheet} trial={trial} />}
            <Section title={t("versions.history")}>
              <div className="row">
                <a className="button plain small" href={`/api/sheets/${sheet.id}/playbook/file`} download>
                  <Download aria-hidden />
                  {t("versions.export")}
                </a>
                <Button small icon={Upload} onClick={() => setImporting(true)}>
                  {t("versions.importFile")}
                </Button>
              </div>
              <LongList list={list} label={t("views.versions")} rowHeight={104} empty={null}>
                {(version) => (
                  <Version
                    key={version.number}
                    sheet={sheet}
                    version={version}
                    current={current}
                    onTrial={trial?.version}
                  />
                )}
              </LongList>
            </Section>
          </>
        )}
      </Loaded>
      {importing && <ImportDialog sheet={sheet} onClose={() => setImporting(false)} />}
    </Page>
  );
}

type VersionProps = Props & { version: Api["Version"]; current: number; onTrial?: number };

function Version({ sheet, version: { number, parent, origin, created_at, diff }, current, onTrial }: VersionProps) {
  const { t, moment } = useWords();
  const [asking, setAsking] = useState<"use" | "trial">();
  const dialog = { sheet, version: number, onClose: () => setAsking(undefined) };
  return (
    <div className="cell stack tight">
      <div className="spread">
        <div className="marks">
          <h3>{t("versions.name", { version: number })}</h3>
          {number === current && <Mark tone="pass">{t("versions.inUse")}</Mark>}
          {number === onTrial && <Mark tone="live">{t("versions.onTrial")}</Mark>}
          <p className="facts small muted">
            <span>{t(`versions.${origin}`)}</span>
            {parent && parent !== number - 1 && <span>{t("versions.from", { version: parent })}</span>}
            <span>{moment(created_at)}</span>
          </p>
        </div>
        {number !== current && number !== onTrial && (
          <div className="row">
            <Button small onClick={() => setAsking("use")}>
              {t(number < current ? "versions.back" : "versions.use")}
            </Button>
            {!onTrial && (
              <Button small tone="quiet" onClick={() => setAsking("trial")}>
                {t("trial.start")}
              </Button>
            )}
          </div>
        )}
      </div>
      {(parent || diff.total > 0) && <Diff diff={diff} />}
      {asking === "use" && <SwitchDialog {...dialog} current={current} />}
      {asking === "trial" && <TrialDialog {...dialog} />}
    </div>
  );
}

type DialogProps = Props & { onClose: () => void };

function SwitchDialog({
  sheet: { id: sheet },
  version,
  current,
  onClose,
}: DialogProps & { version: number; current: number }) {
  const { t } = useWords();
  const diff = useQuery({
    queryKey: ["sheet", sheet, "diff", current, version],
    queryFn: () =>
      unwrap(
        client.GET("/api/sheets/{sheet}/versions/{before}/diff/{after}", {
          params: { path: { sheet, before: current, after: version } },
        }),
      ),
  });
  const choose = useMutation({
    mutationFn: () =>
      unwrap(client.PUT("/api/sheets/{sheet}/version", { params: { path: { sheet } }, body: { version } })),
    onSuccess: () => {
      onClose();
      return refreshAll();
    },
  });
  const way = version < current ? "back" : "use";
  return (
    <Modal wide title={t("versions.name", { version })} about={t(`versions.${way}Hint`)} onClose={onClose}>
      <Loaded query={diff}>{(loaded) => <Diff diff={loaded} />}</Loaded>
      <Problem error={choose.error} />
      <ModalActions>
        <Button tone="primary" busy={choose.isPending} onClick={() => choose.mutate()}>
          {t(`versions.${way}`)}
        </Button>
      </ModalActions>
    </Modal>
  );
}

function ImportDialog({ sheet, onClose }: DialogProps) {
  const { t } = useWords();
  const [candidate, setCandidate] = useState(false);
  const upload = useMutation({
    mutationFn: (file: File) =>
      unwrap(
        client.PUT("/api/sheets/{sheet}/playbook/file", {
          params: { path: { sheet: sheet.id }, query: { candidate } },
          ...asBody(file),
        }),
      ),
    onSuccess: () => refreshAll().then(onClose),
  });
  return (
    <Modal wide title={t("versions.importTitle")} about={t("versions.importHint")} onClose={onClose}>
      <Check
        label={t("versions.candidate")}
        hint={t("versions.candidateHint")}
        checked={candidate}
        onChange={setCandidate}
      />
      <Problem error={upload.error} />
      <ModalActions>
        <FileButton tone="primary" busy={upload.isPending} onPick={upload.mutate}>
          {t("source.choose")}
        </FileButton>
      </ModalActions>
    </Modal>
  );
}
