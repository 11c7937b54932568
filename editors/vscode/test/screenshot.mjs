// Remakes the pictures in docs/images: npm run screenshot
import { join } from "node:path";
import { REPOSITORY, Workbench } from "./workbench.mjs";

const editor = new Workbench();
const settings = { "workbench.activityBar.location": "hidden", "breadcrumbs.enabled": false, "editor.hover.above": false };

async function shoot(name, height) {
  await editor.page.waitForTimeout(1000);
  const clip = { x: 0, y: 35, width: editor.page.viewportSize().width, height };
  await editor.page.screenshot({ path: join(REPOSITORY, `docs/images/${name}.png`), clip });
}

try {
  await editor.start({ settings, viewport: { width: 1000, height: 1250 } });
  await editor.problems(2, 1);
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.page.locator(".codelens-decoration", { hasText: "1 upload" }).first().waitFor();
  await editor.goTo(11, 22);
  await editor.quickFix("Move definition");
  await shoot("quick-fix", 420);
  await editor.page.keyboard.press("Escape");

  await editor.quickInput("Control+p", "kernels.cu", "kernels.cu");
  await editor.page.locator(".view-line", { hasText: "blockIdx" }).waitFor();
  await editor.goTo(10, 24);
  const hover = await editor.hover();
  await shoot("hover", 560);
  await hover.getByText("Show memory").click();
  await editor.panel.locator(".padding").waitFor();
  await editor.page.mouse.click(400, 100); // beside the first lines, which closes the hover
  await hover.waitFor({ state: "hidden" });
  await shoot("panel", 420);
} finally {
  await editor.stop();
}
