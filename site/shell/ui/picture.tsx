import { Plot } from "../plot/plot";
import type { Panel } from "../scene";
import { Actions } from "./transport";

/** The main panels, with the row of actions under them. */
export function Picture({ panels }: { panels: Panel[] }) {
  return (
    <div class="card picture">
      <div class="main-plots">
        <div style={{ "--heaviest": Math.max(...panels.map(({ weight }) => weight)) }}>
          {panels.map((panel) => (
            <Plot key={panel.id} panel={panel} />
          ))}
        </div>
      </div>
      <Actions />
    </div>
  );
}
