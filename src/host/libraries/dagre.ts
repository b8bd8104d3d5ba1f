export { graphlib, layout } from "npm:@dagrejs/dagre@3.1.5";
