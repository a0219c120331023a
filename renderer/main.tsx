import "./theme/tokens.css";
import "./theme/base.css";
import "./widgets/widgets.css";
import "./widgets/overlays.css";
import { createRoot } from "react-dom/client";
import { App } from "./frame/app.tsx";
import { PANELS } from "./panels/index.ts";
import { connect } from "./state/connect.ts";
import { ServicesContext } from "./state/services.ts";
import { connectTrial, TrialContext } from "./trial/trial-store.ts";

const [services, trial] = await Promise.all([connect(window.tdscope, PANELS), connectTrial(window.tdscope)]);
createRoot(document.getElementById("root")!).render(
  <ServicesContext value={services}>
    <TrialContext value={trial}>
      <App />
    </TrialContext>
  </ServicesContext>,
);
