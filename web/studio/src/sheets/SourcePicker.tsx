import { FileUp } from "lucide-react";
import { type DragEvent, useState } from "react";
import type { Source } from "../api/uploads";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Check, Field, TextField } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { Form } from "../ui/Form";
import { Segments } from "../ui/Segments";
import { useDraft } from "../ui/useDraft";

const WAYS = ["file", "paste", "google"] as const;

type Props = { draftKey: string; onPick: (source: Source) => void };

export function SourcePicker({ draftKey, onPick }: Props) {
  const { t } = useWords();
  const [way, setWay] = useDraft<(typeof WAYS)[number]>(`${draftKey} way`, "file");
  const [text, setText] = useDraft(`${draftKey} text`, "");
  const [link, setLink] = useDraft(`${draftKey} link`, { link: "", linked_tab_only: false });
  const submit = () => onPick(way === "paste" ? { text } : link);

  return (
    <div className="stack narrow">
      <Segments
        label={t("source.way")}
        value={way}
        options={WAYS.map((each) => [each, t(`source.${each}`)])}
        onChange={setWay}
      />
      {way === "file" ? (
        <DropZone onPick={(file) => onPick({ file })} />
      ) : (
        <Form className="panel padded stack" onSubmit={submit}>
          {way === "paste" ? (
            <TextField
              label={t("source.pasteLabel")}
              className="input cells"
              required
              rows={10}
              wrap="off"
              value={text}
              onChange={setText}
            />
          ) : (
            <>
              <Field
                label={t("source.link")}
                hint={t("source.linkHint")}
                required
                inputMode="url"
                placeholder="https://docs.google.com/spreadsheets/d/…"
                value={link.link}
                onChange={(address) => setLink({ ...link, link: address })}
              />
              <Check
                label={t("source.linkedTabOnly")}
                checked={link.linked_tab_only}
                onChange={(linked_tab_only) => setLink({ ...link, linked_tab_only })}
              />
            </>
          )}
          <div>
            <Button tone="primary" type="submit">
              {t("source.read")}
            </Button>
          </div>
        </Form>
      )}
    </div>
  );
}

function DropZone({ onPick }: { onPick: (file: File) => void }) {
  const { t } = useWords();
  const [over, setOver] = useState(false);
  const hover = (event: DragEvent) => {
    event.preventDefault();
    setOver(event.type === "dragover");
  };
  const drop = (event: DragEvent) => {
    hover(event);
    const file = event.dataTransfer.files[0];
    if (file) onPick(file);
  };
  return (
    <section
      className="state drop-zone"
      aria-label={t("source.drop")}
      data-over={over}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={drop}
    >
      <FileUp aria-hidden className="drop-icon" />
      <div>
        <p className="strong">{t("source.drop")}</p>
        <p className="small muted">{t("source.formats")}</p>
      </div>
      <FileButton tone="primary" onPick={onPick}>
        {t("source.choose")}
      </FileButton>
    </section>
  );
}
