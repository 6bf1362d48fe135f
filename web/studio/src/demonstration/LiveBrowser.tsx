import { ArrowLeft, RotateCw } from "lucide-react";
import { useId, useRef, useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { usePictures } from "../runs/usePictures";
import { Button } from "../ui/Button";
import { Check } from "../ui/Field";
import { Form } from "../ui/Form";
import { Choices } from "./Choices";
import { useKeyboard } from "./useKeyboard";
import { useMouse } from "./useMouse";

export type Send = (gesture: Api["Gesture"]) => void;

type Props = { sheet: Api["Sheet"]; state: Api["Demonstration"]; send: Send };

export function LiveBrowser({ sheet, state, send }: Props) {
  const { t } = useWords();
  const { width, height } = state;
  const [picture] = Object.values(usePictures(`/api/sheets/${sheet.id}/demonstration/pictures`));
  const [address, setAddress] = useState<string>();
  const [accepts, setAccepts] = useState(true);
  const addressField = useRef<HTMLInputElement>(null);
  const hint = useId();
  const keyboard = useKeyboard(send, () => addressField.current?.focus());
  const mouse = useMouse(state, send, keyboard.take);
  const open = () => {
    if (address) send({ kind: "open", address });
    setAddress(undefined);
    keyboard.take();
  };

  // Every control comes before the picture, which keeps Tab for the app.
  return (
    <div className="panel live-browser">
      <Form className="live-controls" onSubmit={open}>
        <Button small tone="quiet" icon={ArrowLeft} aria-label={t("act.back")} onClick={() => send({ kind: "back" })} />
        <Button
          small
          tone="quiet"
          icon={RotateCw}
          aria-label={t("act.reload")}
          onClick={() => send({ kind: "reload" })}
        />
        <input
          ref={addressField}
          className="input small"
          aria-label={t("environment.address")}
          spellCheck={false}
          value={address ?? state.url}
          onChange={({ target }) => setAddress(target.value)}
          onBlur={() => setAddress(undefined)}
        />
        <div className="small">
          <Check
            label={t("show.accept")}
            checked={accepts}
            onChange={(accept) => {
              setAccepts(accept);
              send({ kind: "answer", accept });
            }}
          />
        </div>
      </Form>
      {(state.options.length > 0 || state.wants_file) && (
        <Choices project={sheet.project} state={state} send={send} onChosen={keyboard.take} />
      )}
      <div
        className="live-screen"
        style={{ aspectRatio: `${width} / ${height}` }}
        data-upright={height > width}
        {...mouse}
      >
        {picture && <img src={picture} draggable={false} alt={t("show.picture")} />}
        <textarea
          aria-label={t("show.keyboard")}
          aria-describedby={hint}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          {...keyboard.field}
        />
      </div>
      <p id={hint} className="cell small muted">
        {t("show.keyboardHint")}
      </p>
    </div>
  );
}
