import { Link } from "wouter";

type Props = { label: string; current: string; tabs: (readonly [to: string, name: string])[] };

/** Views that share one place in the rail. */
export function Tabs({ label, current, tabs }: Props) {
  return (
    <nav className="segments" aria-label={label}>
      {tabs.map(([to, name]) => (
        <Link key={to} to={to} aria-current={to === current ? "page" : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}
