// The script of each worker in a party's pool.
import { engineOf } from "../program-engine.js";
import { reportProgress, serveCalls } from "../remote.js";
import { createStation } from "./station.js";

serveCalls(createStation(engineOf, reportProgress));
