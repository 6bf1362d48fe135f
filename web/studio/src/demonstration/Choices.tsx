import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { filesQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import type { Send } from "./LiveBrowser";

type Props = { project: number; state: Api["Demonstration"]; send: Send; onChosen: () => void };

/** Stands in for what the browser draws outside the page: a dropdown's list, and the file chooser. */
export function Choices({ project, state: { options, wants_file }, send, onChosen }: Props) {
  const { t } = useWords();
  const files = useQuery({ ...filesQuery(project), enabled: wants_file }).data;
  const choices: [string, Api["Gesture"]][] = wants_file
    ? (files ?? []).map(({ name }) => [name, { kind: "attach", name }])
    : options.map((label, option) => [label, { kind: "choose", option }]);
  const list = useRef<HTMLFieldSetElement>(null);
  const hasChoices = choices.length > 0;
  useEffect(() => {
    if (hasChoices) list.current?.querySelector<HTMLElement>(".linked")?.focus();
  }, [hasChoices]);
  // The app hears nothing of closing: an Escape would be recorded, and might close its dialog.
  const [closed, setClosed] = useState(false);
  if (closed) return null;

  const title = t(wants_file ? "show.chooseFile" : "show.chooseOption");
  const choose = (gesture: Api["Gesture"]) => {
    send(gesture);
    onChosen();
  };
  const dismiss = () => {
    setClosed(true);
    onChosen();
  };
  return (
    <fieldset
      ref={list}
      className="panel live-choices"
      aria-label={title}
      onKeyDown={({ key }) => key === "Escape" && dismiss()}
    >
      <div className="spread">
        <p className="small muted">{title}</p>
        <Button small tone="quiet" onClick={dismiss}>
          {t("common.close")}
        </Button>
      </div>
      {choices.map(([label, gesture]) => (
        <button key={JSON.stringify(gesture)} type="button" className="linked" onClick={() => choose(gesture)}>
          {label || t("show.blankOption")}
        </button>
      ))}
      {wants_file && files?.length === 0 && <p>{t("show.noFiles")}</p>}
    </fieldset>
  );
}
