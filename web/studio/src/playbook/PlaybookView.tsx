import "./playbook.css";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import { projectUsageQuery, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Ledger } from "../model/Usage";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { Changes } from "./Changes";
import { Notes } from "./Notes";
import { PlaybookTabs } from "./PlaybookTabs";
import { Vocabulary } from "./Vocabulary";

export function PlaybookView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const saved = useQuery({
    queryKey: ["sheet", sheet.id, "playbook"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/playbook", { params: { path: { sheet: sheet.id } } })),
  });
  return (
    <Page title={t("views.playbook")} about={t("playbook.about")} actions={<PlaybookTabs sheet={sheet} />}>
      <Loaded query={saved}>{(playbook) => <Editor sheet={sheet} saved={playbook} />}</Loaded>
    </Page>
  );
}

function Editor({ sheet, saved }: { sheet: Api["Sheet"]; saved: Api["Playbook"] }) {
  const { t } = useWords();
  const params = { path: { sheet: sheet.id } };
  const [terms, setTerms] = useDraft(`terms ${sheet.id}`, saved.vocabulary);
  const [notes, setNotes] = useDraft(`notes ${sheet.id}`, saved.notes);
  const vocabulary = terms.filter(({ word, meaning }) => word.trim() || meaning.trim());
  const hasNewTerms = JSON.stringify(vocabulary) !== JSON.stringify(saved.vocabulary);
  const preview = useQuery({
    queryKey: ["sheet", sheet.id, "vocabulary", vocabulary],
    queryFn: ({ signal }) =>
      unwrap(client.POST("/api/sheets/{sheet}/playbook/vocabulary-preview", { params, body: vocabulary, signal })),
    enabled: hasNewTerms,
    placeholderData: keepPreviousData,
  });
  const discard = () => {
    setTerms(undefined);
    setNotes(undefined);
  };
  const save = useMutation({
    mutationFn: () => unwrap(client.PUT("/api/sheets/{sheet}/playbook", { params, body: { vocabulary, notes } })),
    onSuccess: () => refreshAll().then(discard),
  });
  const usage = useQuery(projectUsageQuery(sheet.project)).data;
  const isChanged = hasNewTerms || notes !== saved.notes;

  return (
    <>
      <div className="columns">
        <div className="stack loose">
          <Vocabulary sheet={sheet} terms={terms} onChange={setTerms} />
          {hasNewTerms && preview.data && <Changes {...preview.data} />}
        </div>
        <Notes sheet={sheet} notes={notes} onChange={setNotes} />
      </div>
      {usage && <Ledger title={t("playbook.usage")} ledger={usage} />}
      <div className="action-bar">
        <Problem error={isChanged ? (save.error ?? preview.error) : null} />
        <div className="row">
          <Button tone="primary" unready={!isChanged} busy={save.isPending} onClick={() => save.mutate()}>
            {t("common.save")}
          </Button>
          {isChanged && <Button onClick={discard}>{t("common.discard")}</Button>}
          <p className="small muted" role="status">
            {isChanged ? t("playbook.draft") : save.isSuccess && t("common.saved")}
          </p>
        </div>
      </div>
    </>
  );
}
