import { X } from "lucide-react";
import { useId } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Check, Field } from "../ui/Field";
import { Fold, Section } from "../ui/Page";
import { ElementList } from "./ElementList";
import { Elsewhere, type Picks } from "./Elsewhere";
import type { Reply } from "./useAnswer";

/** `text` is the value or, for a proof, a sentence. `changes` are places in the question's list of them. */
export type Given = { node?: number; text: string; changes: number[]; elsewhere: Picks };

export const NOTHING_GIVEN: Given = { text: "", changes: [], elsewhere: {} };

/** The reply, once there is enough for one. */
export function replyOf(
  detail: Api["QuestionDetail"],
  { node, text, changes, elsewhere: picks }: Given,
): Reply | undefined {
  const pointed = node !== undefined;
  if (detail.question.kind !== "proof") {
    return pointed || text ? { kind: "point", node, value: text || undefined } : undefined;
  }
  const proof = changes.flatMap((index) => detail.changes[index]?.proof ?? []);
  if (text.trim()) proof.push({ kind: "sentence", text: text.trim() });
  const elsewhere = detail.elsewhere.flatMap(({ case: { run, case: row }, changes }, index) => {
    const change = changes[picks[index] ?? -1];
    return change ? { run, position: row.position, proof: [change.proof] } : [];
  });
  return pointed || proof.length > 0 ? { kind: "proof", node, proof, elsewhere } : undefined;
}

type Props = { sheet: Api["Sheet"]; detail: Api["QuestionDetail"]; given: Given; onChange: (given: Given) => void };

export function AnswerFields({ sheet, detail, given, onChange }: Props) {
  const { t, say } = useWords();
  const { question, elements, takes_value, options, changes, elsewhere } = detail;
  const optionsId = useId();
  const picked = elements.find(({ node }) => node === given.node);
  const text = { value: given.text, onChange: (text: string) => onChange({ ...given, text }) };
  const value = takes_value && (
    <>
      <Field label={t("settings.value")} hint={t("questions.valueHint")} list={optionsId} {...text} />
      <datalist id={optionsId}>
        {[...new Set(options)].map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </>
  );

  return (
    <>
      {question.kind === "proof" && (
        <Section title={t("questions.proof")} hint={t("questions.proofHint")}>
          {changes.map((change, index) => (
            <Check
              key={JSON.stringify(change.proof)}
              label={say(change.text)}
              checked={given.changes.includes(index)}
              onChange={(ticked) =>
                onChange({
                  ...given,
                  changes: ticked ? [...given.changes, index] : given.changes.filter((other) => other !== index),
                })
              }
            />
          ))}
          <Field label={t("questions.sentence")} placeholder={t("proof.example.sentence")} {...text} />
        </Section>
      )}
      {elsewhere.length > 0 && (
        <Elsewhere
          sheet={sheet}
          steps={elsewhere}
          picks={given.elsewhere}
          onChange={(elsewhere) => onChange({ ...given, elsewhere })}
        />
      )}
      {question.kind === "value" && value}
      {elements.length > 0 && (
        <Section title={t("questions.point")} hint={t(`questions.pointHint.${question.kind}`)}>
          <div className="row picked" role="status">
            <span className={picked ? "grow strong" : "grow muted"}>
              {picked ? t("questions.picked", { name: say(picked.label) }) : t("questions.nothingPicked")}
            </span>
            {picked && (
              <Button
                small
                tone="quiet"
                icon={X}
                aria-label={t("cases.clearSelection")}
                onClick={() => onChange({ ...given, node: undefined })}
              />
            )}
          </div>
          <Fold title={t("questions.fromList")} open={question.kind === "element"}>
            <ElementList elements={elements} picked={given.node} onPick={(node) => onChange({ ...given, node })} />
          </Fold>
        </Section>
      )}
      {question.kind !== "value" && value}
    </>
  );
}
