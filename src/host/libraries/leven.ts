export { closestMatch } from "npm:leven@4.1.0";
