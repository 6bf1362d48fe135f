import { useMutation, useQuery } from "@tanstack/react-query";
import { SquareDashed, X } from "lucide-react";
import { useEffect, useState } from "react";
import { Redirect, useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { pageQuery, queueOf } from "../api/lists";
import { refreshAll, resultQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { CorrectButton, isInterpreted } from "../model/Correction";
import { Evidence, Outcome, ResultFacts } from "../result/Evidence";
import { keyOf } from "../result/Shot";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Page } from "../ui/Page";
import { Empty, Loaded, Loading, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { useSearchParam } from "../ui/useSearchParam";
import { Drift } from "./Drift";
import { ManualDialog, type ManualVerdict } from "./ManualResult";
import { ReviewTabs } from "./ReviewTabs";
import { useShortcuts } from "./useShortcuts";

/** A second press that lands on the next case has not seen its evidence. */
const GLANCE_MILLIS = 600;

/** Opens the first held case. */
export function QueueView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const queue = useQuery(pageQuery(queueOf(sheet.id), 0));
  if (!queue.isFetchedAfterMount) return <Loading />;
  return (
    <Loaded query={queue}>
      {({ items: [first] }) =>
        first ? (
          <Redirect to={`${paths.review(sheet, first.run, first.case.position)}?at=1`} replace />
        ) : (
          <Page title={t("views.review")} actions={<ReviewTabs sheet={sheet} />}>
            <Empty title={t("review.empty")} hint={t("review.emptyHint")}>
              <LinkButton to={paths.dashboard(sheet)}>{t("review.toDashboard")}</LinkButton>
            </Empty>
          </Page>
        )
      }
    </Loaded>
  );
}

export function ReviewView({ sheet, run, position }: { sheet: Api["Sheet"]; run: number; position: number }) {
  return (
    <Loaded query={useQuery(resultQuery(run, position))}>{(result) => <Review sheet={sheet} result={result} />}</Loaded>
  );
}

/** Moves along the queue. `at` counts from 1, and is 0 for a case that was opened from elsewhere. */
function useQueue(sheet: Api["Sheet"], { run, position }: Api["CaseResult"]) {
  const [, navigate] = useLocation();
  const at = Math.max(0, Number(useSearchParam("at")[0]) || 0);
  const next = useMutation({
    mutationFn: async () => {
      // A decided case has left the queue, and the next has taken its place.
      const offset = Math.max(0, at - 1);
      const { items } = await queueOf(sheet.id).load({ offset, limit: 2 });
      const index = items.findIndex((held) => held.run !== run || held.case.position !== position);
      const held = items[index];
      navigate(
        held ? `${paths.review(sheet, held.run, held.case.position)}?at=${offset + index + 1}` : paths.queue(sheet),
      );
    },
  });
  return { at, next };
}

function Review({ sheet, result }: { sheet: Api["Sheet"]; result: Api["CaseResult"] }) {
  const { t, say } = useWords();
  const { run, position, heading, approval_bar: bar, can_accept: isReading } = result;
  const { at, next } = useQueue(sheet, result);
  const [manual, setManual] = useState<ManualVerdict>();
  const [masks, setMasks] = useDraft(`masks ${run} ${position}`, result.baseline?.masks ?? []);
  const [drawing, setDrawing] = useState(false);
  const addMask = (mask: Api["Rect"]) => {
    setMasks([...masks.filter((other) => keyOf(other) !== keyOf(mask)), mask]);
    setDrawing(false);
  };
  const masking = bar ? undefined : { masks, onDraw: drawing ? addMask : undefined };

  const [seen, setSeen] = useState(false);
  useEffect(() => {
    if (seen) return;
    const timer = setTimeout(setSeen, GLANCE_MILLIS, true);
    return () => clearTimeout(timer);
  }, [seen]);
  const approval = useMutation({
    mutationFn: () =>
      unwrap(
        client.POST("/api/runs/{run}/cases/{position}/approval", {
          params: { path: { run, position } },
          body: { masks },
        }),
      ),
    onSuccess: () => next.mutateAsync().then(refreshAll),
  });
  const acceptance = useMutation({
    mutationFn: () =>
      unwrap(client.POST("/api/runs/{run}/cases/{position}/acceptance", { params: { path: { run, position } } })),
    // Another of its claims may still need a person, who then has to look again before approving.
    onSuccess: ({ verdict }) =>
      verdict === "needs_review" ? refreshAll().then(() => setSeen(false)) : next.mutateAsync().then(refreshAll),
  });
  const confirmation = isReading ? acceptance : approval;
  const canConfirm = (isReading || !bar) && seen && !confirmation.isPending;
  const actions = {
    KeyA: () => canConfirm && confirmation.mutate(),
    KeyF: () => setManual("fail"),
    KeyP: () => setManual("pass"),
    KeyS: () => next.mutate(),
  };
  useShortcuts(actions);

  return (
    <Page
      title={heading.title}
      above={
        at > 0 &&
        at <= sheet.standing.needs_review && (
          <p className="small muted">{t("review.place", { at, all: sheet.standing.needs_review })}</p>
        )
      }
      about={<ResultFacts result={result} />}
      actions={<ReviewTabs sheet={sheet} />}
    >
      <Outcome result={result} />
      <Drift result={result} masking={masking} onMask={masking && addMask} />
      <Evidence sheet={sheet} result={result} masking={masking} />
      <div className="action-bar review-bar">
        <Problem error={confirmation.error ?? next.error} />
        <div className="row small muted">
          <p className="grow review-hint" role="status">
            {isReading
              ? t("review.acceptHint")
              : bar
                ? say(bar)
                : t(drawing ? "review.drawHint" : "review.approveHint")}
          </p>
          <CorrectButton small sheet={sheet} heading={heading} interpreted={isInterpreted(result)} />
          {masking?.masks.map((mask, index) => (
            <Button
              key={keyOf(mask)}
              small
              icon={X}
              aria-label={t("common.removeNamed", { name: t("review.mask", { position: index + 1 }) })}
              onClick={() => setMasks(masks.toSpliced(index, 1))}
            >
              {t("review.mask", { position: index + 1 })}
            </Button>
          ))}
          {masking && (
            <Button small tone="quiet" icon={SquareDashed} aria-pressed={drawing} onClick={() => setDrawing(!drawing)}>
              {t("review.draw")}
            </Button>
          )}
        </div>
        <div className="row">
          {(isReading || !bar) && (
            <Button
              tone="primary"
              aria-keyshortcuts="A"
              busy={confirmation.isPending}
              unready={!canConfirm}
              onClick={actions.KeyA}
            >
              {t(isReading ? "review.accept" : "review.approve")}
              <kbd aria-hidden>A</kbd>
            </Button>
          )}
          <Button aria-keyshortcuts="F" onClick={actions.KeyF}>
            {t("review.fail")}
            <kbd aria-hidden>F</kbd>
          </Button>
          <Button aria-keyshortcuts="P" onClick={actions.KeyP}>
            {t("review.passOnce")}
            <kbd aria-hidden>P</kbd>
          </Button>
          <Button tone="quiet" aria-keyshortcuts="S" busy={next.isPending} onClick={actions.KeyS}>
            {t("review.skip")}
            <kbd aria-hidden>S</kbd>
          </Button>
        </div>
      </div>
      {manual && (
        <ManualDialog
          run={run}
          position={position}
          heading={heading}
          initial={manual}
          onClose={() => setManual(undefined)}
          onRecorded={() => next.mutateAsync()}
        />
      )}
    </Page>
  );
}
