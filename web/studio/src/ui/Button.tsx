import { ArrowLeft, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Link } from "wouter";

type Look = { tone?: "primary" | "plain" | "quiet" | "danger"; small?: boolean; icon?: LucideIcon };

const classOf = (tone = "plain", small = false) => `button ${tone}${small ? " small" : ""}`;

type Props = Look & ComponentProps<"button"> & { busy?: boolean };

/** A busy button ignores presses but, unlike a disabled one, keeps the keyboard's focus. */
export function Button({ tone, small, icon: Icon, busy, onClick, children, ...rest }: Props) {
  return (
    <button
      type="button"
      className={classOf(tone, small)}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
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
