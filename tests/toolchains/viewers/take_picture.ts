// Renews docs/report.png: deno run -A tests/toolchains/viewers/take_picture.ts

import { join } from "../../../src/host/libraries/os_path.ts";
import { report } from "../../../src/library/report.ts";
import { reportHtml } from "../../../src/render/report/page.ts";
import { PROJECT } from "../../support/temp_repo.ts";
import { shopWithFreeShipping } from "../../views/samples.ts";
import { openPage } from "./tools.ts";

const WIDTH = 1200;

await using repo = await shopWithFreeShipping();
await repo.proveAndAccept();
await using opened = await openPage({ viewport: { width: WIDTH, height: 1600 } });
await opened.page.setContent(reportHtml({ ...await report(repo.as()), project: "shop" }));
const { y } = await opened.page.locator("#owed").boundingBox();
await opened.page.screenshot({ path: join(PROJECT, "docs/report.png"), clip: { x: 0, y: 0, width: WIDTH, height: y } });
