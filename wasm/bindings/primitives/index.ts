export { CheckFailed } from "../check-failed.js";
