export { diffArrays } from "npm:diff@10.0.1/lib/diff/array.js";
