import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { refreshAll, sheetQuery } from "../api/queries";
import type { Api } from "../api/types";
import { addSheet, importSheet, previewSheet, type Source } from "../api/uploads";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button } from "../ui/Button";
import { newKey } from "../ui/newKey";
import { Page } from "../ui/Page";
import { Loaded } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { useLastChange } from "./ChangeReport";
import { NO_CORRECTIONS } from "./mapping";
import { SourcePicker } from "./SourcePicker";
import { Workbench } from "./Workbench";

export function AddSheetView({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  return (
    <ImportFlow
      project={project.id}
      title={t("project.addSheet")}
      hint={t("source.addHint")}
      confirmLabel={t("source.add")}
      startingMapping={NO_CORRECTIONS}
      store={async (upload) => paths.cases((await addSheet(project.id, upload)).sheet)}
    />
  );
}

export function ImportAgainView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [, setChange] = useLastChange(sheet);
  return (
    <Loaded query={useQuery(sheetQuery(sheet.id))}>
      {({ mapping }) => (
        <ImportFlow
          project={sheet.project}
          title={t("source.importAgain")}
          hint={t("source.importHint")}
          confirmLabel={t("source.replace")}
          startingMapping={mapping}
          store={async (upload) => {
            setChange(await importSheet(sheet.id, upload));
            return paths.source(sheet);
          }}
        />
      )}
    </Loaded>
  );
}

type Upload = { source: Source; mapping: Api["Mapping"] };

type Props = {
  project: number;
  title: string;
  hint: string;
  confirmLabel: string;
  startingMapping: Api["Mapping"];
  /** Keeps the sheet, and says where to go next. */
  store: (upload: Upload) => Promise<string>;
};

/** Pick a source, correct how it is read, keep it. */
function ImportFlow({ project, title, hint, confirmLabel, startingMapping, store }: Props) {
  const { t } = useWords();
  const [path, navigate] = useLocation();
  const [picked, setPicked] = useDraft<(Upload & { id: string }) | undefined>(path, undefined);
  const storing = useMutation({
    mutationFn: store,
    onSuccess: async () => {
      await refreshAll();
      setPicked(undefined);
    },
  });

  if (!picked) {
    return (
      <Page title={title} about={hint}>
        <SourcePicker
          draftKey={path}
          onPick={(source) => setPicked({ id: newKey(), source, mapping: startingMapping })}
        />
      </Page>
    );
  }

  const { id, source, mapping } = picked;
  const pickAnother = (small: boolean) => (
    <Button
      small={small}
      onClick={() => {
        storing.reset();
        setPicked(undefined);
      }}
    >
      {t("source.pickAnother")}
    </Button>
  );
  return (
    <Page
      title={title}
      about={"file" in source ? source.file.name : "link" in source ? source.link : t("source.pasted")}
    >
      <Workbench
        contentKey={[id]}
        read={(corrected) => previewSheet(project, { source, mapping: corrected })}
        mapping={mapping}
        onChange={(corrected) => setPicked({ ...picked, mapping: corrected })}
        wayOut={pickAnother(true)}
        error={storing.error}
        confirm={(usable) => (
          <>
            {pickAnother(false)}
            <Button
              tone="primary"
              disabled={!usable}
              busy={storing.isPending}
              onClick={() => storing.mutate(picked, { onSuccess: (next) => navigate(next) })}
            >
              {confirmLabel}
            </Button>
          </>
        )}
      />
    </Page>
  );
}
