/** The layout of main.html. It knows no sim. */
import { asked, keepInAddress } from "../address";
import { engine } from "../engine";
import { outline } from "../page";
import { theme } from "../plot/colors";
import { Plot } from "../plot/plot";
import { hasSavedEdits } from "../saved-code";
import * as words from "../text.toml";
import { Drawer, openTool, showTool, tools } from "./drawer";
import { GoalBar } from "./goal";
import { Icon } from "./icons";
import { isShown, Setting } from "./inputs";
import { NewTabLink, Notices } from "./notices";
import { Picture } from "./picture";
import { Readouts } from "./readouts";
import { Rich } from "./rich";
import { Tabs } from "./tabs";
import { Transport } from "./transport";

function switchTheme(): void {
  asked.theme = theme() === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = asked.theme;
  if (!engine.blank) keepInAddress(engine.frame);
  engine.changed();
}

function Header() {
  const running = engine.frame.edited_code;
  return (
    <header class="top">
      <h1>{outline.title}</h1>
      {engine.phase === "loading" && engine.session?.replayed === undefined && (
        <label class="loading">
          <span>{words.loading}</span>
          <progress value={engine.progress} />
        </label>
      )}
      {(running || (tools.includes("code") && hasSavedEdits())) && (
        <button
          type="button"
          class={running ? "badge running" : "badge"}
          title={running ? words.editedHelp : words.savedEditsHelp}
          onClick={() => showTool("code")}
        >
          {running ? words.edited : words.savedEdits}
        </button>
      )}
      <div class="tools">
        {tools.map((tool) => (
          <button
            type="button"
            key={tool}
            data-tool={tool}
            aria-expanded={tool === openTool}
            aria-controls="drawer"
            onClick={() => showTool(tool === openTool ? undefined : tool)}
          >
            {words.tools[tool]}
          </button>
        ))}
        <button
          type="button"
          class="icon"
          aria-label={words.theme}
          title={words.theme}
          aria-pressed={theme() === "dark"}
          onClick={switchTheme}
        >
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}

export const EMBED_WIDTH = matchMedia("(640px <= width < 1000px)");

export function App({ cramped }: { cramped: boolean }) {
  const { scene, inputs } = engine.frame;
  if (cramped) {
    return (
      <div class="cramped">
        <header class="top">
          <h1>{outline.title}</h1>
          <NewTabLink />
        </header>
        <div class="card main-plots">
          <Plot panel={{ ...scene.main[0], crowds: [], controls: [], tap: false, pen: null }} />
        </div>
      </div>
    );
  }
  const across = scene.main.length > 1 && EMBED_WIDTH.matches;
  const front = inputs.filter((input) => input.place === "front" && isShown(input));
  return (
    <div
      class="app"
      data-panels={scene.main.length}
      data-open={openTool}
      data-across={across || undefined}
    >
      <Header />
      <GoalBar />
      <Notices />
      <div class="stage">
        <Picture panels={scene.main} />
        <Transport />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: in a narrow frame it can scroll */}
        <p class="status" tabIndex={0}>
          <Rich text={engine.waiting && !engine.failure ? words.waiting : scene.status} />
        </p>
      </div>
      <Readouts />
      <div class="side">
        <div class="card settings front" hidden={!front.length}>
          {front.map((input) => (
            <Setting key={input.name} input={input} />
          ))}
        </div>
        {scene.chart && !across && (
          <div class="card chart">
            <Plot key={scene.chart.id} panel={scene.chart} />
          </div>
        )}
        <Tabs chart={across ? scene.chart : null} />
      </div>
      <Drawer />
    </div>
  );
}
