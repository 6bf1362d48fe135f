import { useSearchParams } from "wouter";

/** A filter that lives in the address. Given `allowed`, any other value reads as no filter. */
export function useSearchParam<Value extends string = string>(name: string, allowed?: readonly Value[]) {
  const [params, setParams] = useSearchParams();
  const given = (params.get(name) || undefined) as Value | undefined;
  const set = (value: Value | undefined) => {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  };
  return [given && allowed && !allowed.includes(given) ? undefined : given, set] as const;
}
