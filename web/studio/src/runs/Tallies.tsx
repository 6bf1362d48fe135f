import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Mark, VERDICTS } from "../ui/verdicts";

type Props = { totals: Api["Totals"]; pressed?: Api["Verdict"]; onPress: (verdict: Api["Verdict"]) => void };

export function Tallies({ totals, pressed, onPress }: Props) {
  const { t, number } = useWords();
  return (
    <fieldset className="tallies" aria-label={t("run.filter")}>
      {VERDICTS.map((each) => (
        <button
          key={each}
          type="button"
          className="tally"
          aria-pressed={each === pressed}
          data-zero={totals[each] === 0}
          onClick={() => onPress(each)}
        >
          <Mark tone={totals[each] > 0 ? each : "idle"}>{t(`verdict.${each}`)}</Mark>
          <span className="tally-count">{number(totals[each])}</span>
        </button>
      ))}
    </fieldset>
  );
}
