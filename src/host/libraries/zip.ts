export { unzipSync } from "npm:fflate@0.8.4/browser";
