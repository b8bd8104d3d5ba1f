export { SaxesParser } from "npm:saxes@6.0.0";
