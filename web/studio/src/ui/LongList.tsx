import { keepPreviousData, useQueries, useQuery } from "@tanstack/react-query";
import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { type List, PAGE_SIZE, pageQuery } from "../api/lists";
import { Loaded, QueryProblem } from "./states";

type Props<Item> = {
  list: List<Item>;
  label: string;
  /** A guess at a row's height in pixels; rows are measured once they show. */
  rowHeight: number;
  empty: ReactNode;
  children: (item: Item) => ReactNode;
};

/** A list of any length that scrolls with the page. Only the rows in view are loaded and drawn. */
export function LongList<Item>(props: Props<Item>) {
  const first = useQuery({ ...pageQuery(props.list, 0), placeholderData: keepPreviousData });
  return (
    <Loaded query={first}>
      {({ total, items }) => (total === 0 ? props.empty : <Rows {...props} total={total} firstPage={items} />)}
    </Loaded>
  );
}

function Rows<Item>({
  list,
  label,
  rowHeight,
  children,
  total,
  firstPage,
}: Props<Item> & { total: number; firstPage: Item[] }) {
  const element = useRef<HTMLUListElement>(null);
  const [top, setTop] = useState(0);
  // What stands above the list changes height, as when a run's lanes come and go.
  useLayoutEffect(() => setTop(element.current?.offsetTop ?? 0));

  const virtualizer = useWindowVirtualizer({
    count: total,
    estimateSize: () => rowHeight,
    overscan: 10,
    scrollMargin: top,
  });
  const rows = virtualizer.getVirtualItems();
  const pageOf = (index: number) => Math.floor(index / PAGE_SIZE);
  const laterPages = [...new Set(rows.map(({ index }) => pageOf(index)))].filter((page) => page > 0);
  const loaded = useQueries({ queries: laterPages.map((page) => pageQuery(list, page)) });
  const failed = loaded.find((query) => query.error);
  const itemAt = (index: number) =>
    (index < PAGE_SIZE ? firstPage : loaded[laterPages.indexOf(pageOf(index))]?.data?.items)?.[index % PAGE_SIZE];

  return (
    <>
      <ul ref={element} className="panel long-list" aria-label={label} style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const item = itemAt(index);
          return (
            <li
              key={index}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={total}
              style={{ transform: `translateY(${start - top}px)`, height: item ? undefined : rowHeight }}
            >
              {item ? <Row item={item} draw={children} /> : <div className="placeholder" />}
            </li>
          );
        })}
      </ul>
      {failed && (
        <div className="action-bar">
          <QueryProblem query={failed} />
        </div>
      )}
    </>
  );
}

const drawRow = <Item,>({ item, draw }: { item: Item; draw: (item: Item) => ReactNode }) => draw(item);

/** Scrolling moves the rows in view without drawing them again. */
const Row = memo(drawRow) as typeof drawRow;
