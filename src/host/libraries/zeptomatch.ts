export { default as zeptomatch } from "npm:zeptomatch@2.1.0";
