export { build, type OutputChunk, type Plugin } from "npm:rolldown@1.5.1";
export { dts } from "npm:rolldown-plugin-dts@0.31.0";
export { gzipSync } from "npm:fflate@0.8.4/browser";
