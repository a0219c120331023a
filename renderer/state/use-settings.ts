import { useCallback, useMemo } from "react";
import * as v from "valibot";
import { useStore } from "zustand";
import type { Settings } from "../../electron/contract.ts";
import { useServices } from "./services.ts";

export function useSettings<Part>(pick: (settings: Settings) => Part): Part {
  return useStore(useServices().settings, pick);
}

/** Something that the window keeps between runs. Declare it at the top level of its panel's file. */
export interface Preference<Value> {
  readonly key: string;
  /** A stored value that fails it gives way to the fallback. */
  readonly schema: v.GenericSchema<unknown, Value>;
  readonly fallback: Value;
}

export function preference<Value>(
  key: string,
  schema: v.GenericSchema<unknown, Value>,
  fallback: NoInfer<Value>,
): Preference<Value> {
  return { key, schema, fallback };
}

export function usePreference<Value>({ key, schema, fallback }: Preference<Value>): [Value, (value: Value) => void] {
  const { bridge, settings } = useServices();
  const stored = useSettings((all) => all.stored[key]);
  const value = useMemo(() => {
    const parsed = v.safeParse(schema, stored);
    return parsed.success ? parsed.output : fallback;
  }, [schema, stored, fallback]);
  const setValue = useCallback(
    (next: Value) => {
      settings.setState((all) => ({ stored: { ...all.stored, [key]: next } }));
      void bridge.call("store", { key, value: next });
    },
    [bridge, settings, key],
  );
  return [value, setValue];
}
