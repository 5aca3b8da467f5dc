// The script of each worker in a party's pool.
import { engineOf } from "../../workers/program.js";
import { reportProgress, serveCalls } from "../../workers/remote.js";
import { serveInstances } from "./instances.js";

serveCalls(serveInstances(engineOf, reportProgress));
