export { playJob as default } from "../simulate/trials.js";
