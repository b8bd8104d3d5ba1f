export { parsePatch } from "npm:diff@10.0.1/lib/patch/parse.js";
