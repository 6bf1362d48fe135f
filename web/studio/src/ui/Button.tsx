import { ArrowLeft, type LucideIcon } from "lucide-react";
import { type ComponentProps, type MouseEvent, useEffect, useState } from "react";
import { Link } from "wouter";

type Look = { tone?: "primary" | "plain" | "quiet" | "danger"; small?: boolean; icon?: LucideIcon };

const classOf = (tone = "plain", small = false) => `button ${tone}${small ? " small" : ""}`;

type Props = Look & ComponentProps<"button"> & { busy?: boolean; unready?: boolean };

/**
 * A busy or unready button ignores presses but, unlike a disabled one, keeps the keyboard's focus. Of several that are
 * busy with one request, the one that was pressed shows the wait.
 */
export function Button({ tone, small, icon: Icon, busy, unready, onClick, children, ...rest }: Props) {
  const [pressed, setPressed] = useState(false);
  useEffect(() => {
    if (!busy) setPressed(false);
  }, [busy]);
  const press = (event: MouseEvent<HTMLButtonElement>) => {
    if (busy || unready) return event.preventDefault();
    setPressed(true);
    onClick?.(event);
  };
  return (
    <button
      type="button"
      className={classOf(tone, small)}
      aria-disabled={busy || unready || undefined}
      aria-busy={(busy && pressed) || undefined}
      onClick={press}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function BackLink({ to, children }: { to: string; children: string }) {
  return (
    <div className="back">
      <LinkButton small tone="quiet" icon={ArrowLeft} to={to}>
        {children}
      </LinkButton>
    </div>
  );
}

export function LinkButton({ tone, small, icon: Icon, to, children }: Look & { to: string; children: string }) {
  return (
    <Link to={to} className={classOf(tone, small)}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}
