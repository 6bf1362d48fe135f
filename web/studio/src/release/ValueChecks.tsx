import "./release.css";
import { useWords } from "../i18n";
import { Check } from "../ui/Field";

type Props = { offered: string[]; chosen: string[]; onChange: (chosen: string[]) => void };

/** A choice among the sheet's priorities and categories. One that has left the sheet shows until it is unticked. */
export function ValueChecks({ offered, chosen, onChange }: Props) {
  const { t } = useWords();
  return (
    <fieldset className="value-checks" aria-label={t("stages.values")}>
      {[...new Set([...offered, ...chosen])].map((value) => (
        <Check
          key={value}
          label={value}
          checked={chosen.includes(value)}
          onChange={(checked) => onChange(checked ? [...chosen, value] : chosen.filter((other) => other !== value))}
        />
      ))}
    </fieldset>
  );
}
