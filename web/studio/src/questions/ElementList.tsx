import { useId, useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";

const MOST_SHOWN = 100;

type Props = { elements: Api["Pointable"][]; picked?: number; onPick: (node: number) => void };

/** The picture's elements for the keyboard, with those that lie outside it. The suggested ones come first. */
export function ElementList({ elements, picked, onPick }: Props) {
  const { t, say } = useWords();
  const group = useId();
  const [search, setSearch] = useState("");
  const found = elements
    .filter(({ label }) => say(label).toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => Number(b.suggested) - Number(a.suggested));
  return (
    <>
      <input
        className="input"
        type="search"
        aria-label={t("questions.find")}
        placeholder={t("questions.find")}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <fieldset className="elements" aria-label={t("questions.elements")}>
        {found.slice(0, MOST_SHOWN).map(({ node, role, label, rect, suggested }) => (
          <label key={node} className="check">
            <input type="radio" name={group} checked={node === picked} onChange={() => onPick(node)} />
            <span>
              {say(label)}
              <span className="facts small muted block">
                <span>{t(`part.${role}`)}</span>
                {suggested && <span>{t("questions.suggested")}</span>}
                {!rect && <span>{t("questions.outside")}</span>}
              </span>
            </span>
          </label>
        ))}
        {found.length === 0 && <p className="muted">{t("questions.noElement")}</p>}
        {found.length > MOST_SHOWN && <p className="muted">{t("common.more", { count: found.length - MOST_SHOWN })}</p>}
      </fieldset>
    </>
  );
}
