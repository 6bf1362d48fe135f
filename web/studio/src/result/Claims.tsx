import { ScanSearch } from "lucide-react";
import type { Api } from "../api/types";
import { ReadingText } from "../cases/ReadingText";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { Mark } from "../ui/verdicts";
import { claimFocus, type Focus, OUTCOME_TONES } from "./focus";

type Props = { claims: Api["ClaimResult"][]; focus: Focus; onShow: (focus: Focus) => void };

export function Claims({ claims, focus, onShow }: Props) {
  const { t, say } = useWords();
  return (
    <Section title={t("result.claims")}>
      {claims.length === 0 && <p className="panel cell muted">{t("result.noClaims")}</p>}
      <ol className="panel divided">
        {claims.map((claim, index) => {
          const own = claimFocus(claim, index);
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: one sentence may make several claims, and their order is fixed.
            <li key={index} className="claim">
              <div className="spread">
                <Mark tone={OUTCOME_TONES[claim.outcome]}>{t(`outcome.${claim.outcome}`)}</Mark>
                {own && <ShowButton pressed={focus.claim === index} onClick={() => onShow(own)} />}
              </div>
              <dl className="claim-sides">
                <div>
                  <dt className="small muted">
                    {t("result.expected")} · {claim.cell}
                  </dt>
                  <dd className="written">{claim.expected}</dd>
                  <dd className="reading small" data-kind={claim.reading.kind}>
                    <ReadingText reading={claim.reading} />
                  </dd>
                </div>
                <div>
                  <dt className="small muted">{t("result.observed")}</dt>
                  <dd className="written">{say(claim.observed)}</dd>
                </div>
              </dl>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

export function ShowButton({ pressed, onClick }: { pressed: boolean; onClick: () => void }) {
  const { t } = useWords();
  return (
    <Button small tone="quiet" icon={ScanSearch} aria-pressed={pressed} onClick={onClick}>
      {t("result.show")}
    </Button>
  );
}
