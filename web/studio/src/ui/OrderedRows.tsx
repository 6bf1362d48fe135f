// biome-ignore-all lint/suspicious/noArrayIndexKey: a row has no identity but its place.
import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { useWords } from "../i18n";
import { Button } from "./Button";

type Way = "up" | "down";
type Props<Row> = {
  rows: Row[];
  blank: Row;
  addLabel: string;
  rowLabel: (position: number) => string;
  moveLabel: (way: Way, position: number) => string;
  /** Further buttons, before the one that adds a row. */
  actions?: ReactNode;
  onChange: (rows: Row[]) => void;
  children: (row: Row, index: number) => ReactNode;
};

/** A form's numbered rows, whose order matters. */
export function OrderedRows<Row>({
  rows,
  blank,
  addLabel,
  rowLabel,
  moveLabel,
  actions,
  onChange,
  children,
}: Props<Row>) {
  const { t } = useWords();
  const list = useRef<HTMLOListElement>(null);
  /** Focus goes with the row, so that it can be moved several places by keyboard. */
  const changeAndFocus = (changed: Row[], index: number, control: string) => {
    flushSync(() => onChange(changed));
    list.current?.children[index]?.querySelector<HTMLElement>(control)?.focus();
  };
  const mover = (row: Row, from: number, way: Way) => {
    const to = way === "up" ? from - 1 : from + 1;
    return (
      <Button
        small
        tone="quiet"
        name={way}
        icon={way === "up" ? ArrowUp : ArrowDown}
        aria-label={moveLabel(way, from + 1)}
        unready={!rows[to]}
        onClick={() => changeAndFocus(rows.toSpliced(from, 1).toSpliced(to, 0, row), to, `[name=${way}]`)}
      />
    );
  };
  return (
    <>
      <ol className="moves" ref={list}>
        {rows.map((row, index) => (
          <li key={index} className="move">
            {children(row, index)}
            <div className="move-buttons">
              {mover(row, index, "up")}
              {mover(row, index, "down")}
              <Button
                small
                tone="quiet"
                name="remove"
                icon={X}
                aria-label={t("common.removeNamed", { name: rowLabel(index + 1) })}
                onClick={() =>
                  changeAndFocus(rows.toSpliced(index, 1), Math.min(index, rows.length - 2), "[name=remove]")
                }
              />
            </div>
          </li>
        ))}
      </ol>
      <div className="row">
        {actions}
        <Button small icon={Plus} onClick={() => changeAndFocus([...rows, blank], rows.length, "input")}>
          {addLabel}
        </Button>
      </div>
    </>
  );
}
