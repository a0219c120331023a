import { useCallback, useMemo } from "react";
import type * as v from "valibot";
import { useStore } from "zustand";
import type { Settings } from "../../electron/contract.ts";
import { readStored, updateStored } from "../../electron/settings/stored-value.ts";
import { useServices } from "./services.ts";

export function useSettings<Part>(pick: (settings: Settings) => Part): Part {
  return useStore(useServices().settings, pick);
}

/** Something that the window keeps between runs. Declare it at the top level of its panel's file. */
export interface Preference<Value> {
  readonly key: string;
  /** What fails it is left out or gives way to the fallback, part by part, and stays stored. Put an entry's name first. */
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
  const value = useMemo(() => readStored(schema, stored, fallback), [schema, stored, fallback]);
  const setValue = useCallback(
    (next: Value) => {
      const updated = updateStored(schema, settings.getState().stored[key], fallback, next);
      settings.setState((all) => ({ stored: { ...all.stored, [key]: updated } }));
      void bridge.call("store", { key, value: updated });
    },
    [bridge, settings, key, schema, fallback],
  );
  return [value, setValue];
}
