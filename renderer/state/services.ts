import { createContext, use } from "react";
import type { StoreApi } from "zustand";
import type { Bridge, Command, Notice, SessionState, Settings } from "../../electron/contract.ts";
import type { Asker } from "./asker.ts";
import type { AnyPanel } from "./panel.ts";
import type { PlaceState } from "./place-store.ts";

/** What one window owns. Panels reach it through the hooks of this folder. */
export interface Services {
  readonly bridge: Bridge;
  readonly asker: Asker;
  /** The same for the life of the window. */
  readonly panels: readonly AnyPanel[];
  readonly commands: readonly Command[];
  readonly session: StoreApi<SessionState>;
  readonly settings: StoreApi<Settings>;
  readonly places: StoreApi<PlaceState>;
  readonly notices: StoreApi<{ readonly notice?: Notice }>;
}

export const ServicesContext = createContext<Services | undefined>(undefined);

export function useServices(): Services {
  const services = use(ServicesContext);
  if (!services) throw new Error("This component is outside the window's services");
  return services;
}
