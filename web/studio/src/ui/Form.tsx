import type { ComponentProps } from "react";

type Props = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: () => void };

export function Form({ onSubmit, ...rest }: Props) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        // A dialog's form may have been opened from within another.
        event.stopPropagation();
        onSubmit();
      }}
    />
  );
}
