// biome-ignore-all lint/suspicious/noArrayIndexKey: a term has no identity while it is being typed.
import { useMutation } from "@tanstack/react-query";
import { ArrowRight, Plus, Sparkles, X } from "lucide-react";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { queryClient } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { useHasModel } from "../model/ModelButton";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";

type Props = { sheet: Api["Sheet"]; terms: Api["Term"][]; onChange: (terms: Api["Term"][]) => void };

export function Vocabulary({ sheet, terms, onChange }: Props) {
  const { t } = useWords();
  const hasModel = useHasModel();
  const input = (term: Api["Term"], index: number, part: keyof Api["Term"]) => (
    <input
      className="input"
      aria-label={`${t(`playbook.${part}`)} ${index + 1}`}
      placeholder={t(`playbook.${part}`)}
      maxLength={100}
      value={term[part]}
      onChange={({ target }) => onChange(terms.with(index, { ...term, [part]: target.value }))}
    />
  );
  return (
    <Section title={t("playbook.vocabulary")} hint={t("playbook.vocabularyHint")}>
      <div className="panel divided">
        <div className="cell stack tight">
          {terms.map((term, index) => (
            <div key={index} className="term">
              {input(term, index, "word")}
              <ArrowRight aria-hidden className="muted" />
              {input(term, index, "meaning")}
              <Button
                small
                tone="quiet"
                icon={X}
                aria-label={t("common.removeNamed", { name: term.word || index + 1 })}
                onClick={() => onChange(terms.toSpliced(index, 1))}
              />
            </div>
          ))}
          <div>
            <Button small icon={Plus} onClick={() => onChange([...terms, { word: "", meaning: "" }])}>
              {t("playbook.addTerm")}
            </Button>
          </div>
        </div>
        {hasModel && <Conversation sheet={sheet} terms={terms} onChange={onChange} />}
      </div>
    </Section>
  );
}

function Conversation({ sheet, terms, onChange }: Props) {
  const { t } = useWords();
  const [earlier, setEarlier] = useDraft<Api["Turn"][]>(`conversation ${sheet.id}`, []);
  const [request, setRequest] = useState("");
  const ask = useMutation({
    mutationFn: (turns: Api["Turn"][]) =>
      unwrap(
        client.POST("/api/sheets/{sheet}/playbook/vocabulary-draft", {
          params: { path: { sheet: sheet.id } },
          body: { turns },
        }),
      ),
    onSuccess: (refined, turns) => {
      onChange(refined);
      setEarlier(turns);
      setRequest("");
    },
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["usage"] }),
  });
  const submit = () => {
    if (!ask.isPending) ask.mutate([...earlier, { request, vocabulary: terms }]);
  };
  return (
    <Form className="cell stack tight" onSubmit={submit}>
      {earlier.map((turn, index) => (
        <p key={index} className="small muted written">
          “{turn.request}”
        </p>
      ))}
      <div className="row">
        <input
          className="input ask"
          aria-label={t("playbook.request")}
          placeholder={t("playbook.requestExample")}
          required
          maxLength={1000}
          value={request}
          onChange={({ target }) => setRequest(target.value)}
        />
        <Button type="submit" icon={Sparkles} busy={ask.isPending}>
          {t(ask.isPending ? "model.asking" : "playbook.ask")}
        </Button>
      </div>
      <Problem error={ask.error} />
    </Form>
  );
}
