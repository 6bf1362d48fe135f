import type { ReactNode } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { OrderedRows } from "../ui/OrderedRows";
import { useMoveWords } from "./useMoveWords";

type Props = { steps: Api["Move"][]; onChange: (steps: Api["Move"][]) => void; children?: ReactNode };

const WITH_TEXT: Api["Act"][] = ["sentence", "open", "enter", "enter_password", "choose", "press", "attach", "expect"];

export function StepsEditor({ steps, onChange, children }: Props) {
  const { t } = useWords();
  const { actOf } = useMoveWords();
  const placeholders: Partial<Record<Api["Act"], string>> = {
    sentence: t("work.sentenceExample"),
    enter_password: t("work.ownPassword"),
    expect: t("work.anything"),
  };

  return (
    <OrderedRows
      rows={steps}
      blank={{ act: "sentence" }}
      addLabel={t("work.addSentence")}
      rowLabel={(position) => t("work.step", { position })}
      moveLabel={(way, position) => t(`work.${way}`, { position })}
      actions={children}
      onChange={onChange}
    >
      {(step, index) => (
        <div className="move-words">
          {step.act !== "sentence" && <span>{actOf(step)}</span>}
          {WITH_TEXT.includes(step.act) && (
            <input
              className="input"
              aria-label={`${t("work.step", { position: index + 1 })}: ${actOf(step)}`}
              placeholder={placeholders[step.act]}
              spellCheck={false}
              value={step.text ?? ""}
              onChange={({ target }) => onChange(steps.with(index, { ...step, text: target.value }))}
            />
          )}
          {step.act === "enter_password" && (
            <p className="small muted">{t("work.passwordHint", { name: "{{name}}" })}</p>
          )}
        </div>
      )}
    </OrderedRows>
  );
}
