// biome-ignore-all lint/suspicious/noArrayIndexKey: a step has no identity but its place.
import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { useMoveWords } from "./useMoveWords";

type Props = { steps: Api["Move"][]; onChange: (steps: Api["Move"][]) => void; children?: ReactNode };

const WITH_TEXT: Api["Act"][] = ["sentence", "open", "enter", "enter_password", "choose", "press", "attach", "expect"];

export function StepsEditor({ steps, onChange, children }: Props) {
  const { t } = useWords();
  const { actOf } = useMoveWords();
  const list = useRef<HTMLOListElement>(null);
  /** Focus goes with the step, so that it can be moved several places by keyboard. */
  const changeAndFocus = (changed: Api["Move"][], index: number, control: string) => {
    flushSync(() => onChange(changed));
    list.current?.children[index]?.querySelector<HTMLElement>(control)?.focus();
  };
  const mover = (step: Api["Move"], from: number, way: "up" | "down") => {
    const to = way === "up" ? from - 1 : from + 1;
    return (
      <Button
        small
        tone="quiet"
        name={way}
        icon={way === "up" ? ArrowUp : ArrowDown}
        aria-label={t(`work.${way}`, { position: from + 1 })}
        busy={!steps[to]}
        onClick={() => changeAndFocus(steps.toSpliced(from, 1).toSpliced(to, 0, step), to, `[name=${way}]`)}
      />
    );
  };
  const placeholders: Partial<Record<Api["Act"], string>> = {
    sentence: t("work.sentenceExample"),
    enter_password: t("work.ownPassword"),
    expect: t("work.anything"),
  };

  return (
    <>
      <ol className="moves" ref={list}>
        {steps.map((step, index) => (
          <li key={index} className="move">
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
            <div className="move-buttons">
              {mover(step, index, "up")}
              {mover(step, index, "down")}
              <Button
                small
                tone="quiet"
                name="remove"
                icon={X}
                aria-label={t("common.removeNamed", { name: t("work.step", { position: index + 1 }) })}
                onClick={() =>
                  changeAndFocus(steps.toSpliced(index, 1), Math.min(index, steps.length - 2), "[name=remove]")
                }
              />
            </div>
          </li>
        ))}
      </ol>
      <div className="row">
        {children}
        <Button
          small
          icon={Plus}
          onClick={() => changeAndFocus([...steps, { act: "sentence" }], steps.length, "input")}
        >
          {t("work.addSentence")}
        </Button>
      </div>
    </>
  );
}
