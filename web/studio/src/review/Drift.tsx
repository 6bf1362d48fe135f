// biome-ignore-all lint/suspicious/noArrayIndexKey: a difference never changes, and it may hold the same line twice.
import "./review.css";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { driftQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { type Masking, Shot } from "../result/Shot";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { Segments } from "../ui/Segments";
import { QueryProblem } from "../ui/states";

type Masks = { masking?: Masking; onMask?: (rect: Api["Rect"]) => void };

/** How a held case differs from its baseline, if it has one. */
export function Drift({ result, ...masks }: { result: Api["CaseResult"] } & Masks) {
  const { t, day } = useWords();
  const [view, setView] = useState<"sides" | "overlaid">("sides");
  const baseline = result.verdict === "needs_review" && !result.evidence_removed ? result.baseline : undefined;
  const drift = useQuery({ ...driftQuery(result.run, result.position), enabled: Boolean(baseline) });
  if (!baseline) return null;
  if (!drift.data?.length) return <QueryProblem query={drift} />;
  return (
    <Section title={t("drift.title")}>
      <Segments
        label={t("drift.view")}
        value={view}
        options={(["sides", "overlaid"] as const).map((each) => [each, t(`drift.${each}`)] as const)}
        onChange={setView}
      />
      {drift.data.map((screen, index) => (
        <div key={index} className="panel divided picture">
          <Changes screen={screen} {...masks} />
          <Pictures
            screen={screen}
            overlaid={view === "overlaid"}
            approved={t("drift.was", { day: day(baseline.approved_at) })}
            {...masks}
          />
        </div>
      ))}
    </Section>
  );
}

function Pictures({
  screen: { was, now, changes, regions },
  overlaid,
  approved,
  masking,
}: { screen: Api["Drift"]; overlaid: boolean; approved: string } & Masks) {
  const { t } = useWords();
  const [blend, setBlend] = useState(50);
  const places = (added: boolean) => [
    ...regions,
    ...changes.flatMap((change) => (change.added === added && change.rect ? [change.rect] : [])),
  ];
  const before = was && <Shot shot={was} outlines={places(false)} tone="needs_review" masking={masking} />;
  const after = now && <Shot shot={now} outlines={places(true)} tone="needs_review" masking={masking} />;
  if (!overlaid) {
    return (
      <div className="sides">
        <figure>
          <figcaption className="cell small muted">{approved}</figcaption>
          {before}
        </figure>
        <figure>
          <figcaption className="cell small muted">{t("drift.now")}</figcaption>
          {after}
        </figure>
      </div>
    );
  }
  return (
    <div>
      <div className="cell blend small muted">
        <span>{approved}</span>
        <input
          type="range"
          className="grow"
          aria-label={t("drift.blend")}
          value={blend}
          onChange={({ target }) => setBlend(target.valueAsNumber)}
        />
        <span>{t("drift.now")}</span>
      </div>
      <div className="overlaid">
        <div>{before}</div>
        <div style={{ opacity: blend / 100 }}>{after}</div>
      </div>
    </div>
  );
}

function Changes({ screen: { changes, total_changes, regions }, onMask }: { screen: Api["Drift"] } & Masks) {
  const { t } = useWords();
  const lines = [
    ...changes.map(({ added, text, rect }) => ({ kind: added ? "added" : "removed", text, rect }) as const),
    ...regions.map((rect) => ({ kind: "pixels", text: t("drift.region", rect), rect }) as const),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <ul className="differences" tabIndex={0} aria-label={t("drift.title")}>
      {lines.map(({ kind, text, rect }, index) => (
        <li key={index} className="difference" data-kind={kind}>
          <span className="small muted">{t(`drift.${kind}`)}</span>
          <span className="written">{text}</span>
          {onMask && rect && (
            <Button small tone="quiet" onClick={() => onMask(rect)}>
              {t("review.maskIt")}
            </Button>
          )}
        </li>
      ))}
      {total_changes > changes.length && (
        <li className="cell muted">{t("common.more", { count: total_changes - changes.length })}</li>
      )}
    </ul>
  );
}
