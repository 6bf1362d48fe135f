// biome-ignore-all lint/suspicious/noArrayIndexKey: two lines may read the same.
import "./versions.css";
import { useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";

const LINES_AT_FIRST = 6;

/** How two versions of a playbook differ. */
export function Diff({ diff: { total, lines } }: { diff: Api["Diff"] }) {
  const { t, say } = useWords();
  const [isWhole, setWhole] = useState(false);
  if (total === 0) return <p className="muted">{t("versions.same")}</p>;
  const shown = isWhole ? lines : lines.slice(0, LINES_AT_FIRST);
  return (
    <div>
      {shown.map(({ added, text }, index) => (
        <p key={index} className="diff-line">
          <span className="small muted">{t(added ? "versions.added" : "versions.removed")}</span>{" "}
          {added ? <span>{say(text)}</span> : <del className="muted">{say(text)}</del>}
        </p>
      ))}
      {shown.length < lines.length ? (
        <Button small tone="quiet" onClick={() => setWhole(true)}>
          {t("versions.allLines", { count: lines.length - shown.length })}
        </Button>
      ) : (
        total > lines.length && <p className="small muted">{t("common.more", { count: total - lines.length })}</p>
      )}
    </div>
  );
}
