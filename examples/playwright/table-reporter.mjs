// Gathers the results that the tests attached, and prints them as one table.
import { parseResults } from "attestlab";
import { sideBySide } from "attestlab/playwright";

export default class TableReporter {
  runs = [];

  onTestEnd(_test, { attachments }) {
    for (const { name, body } of attachments) if (name === "attestlab") this.runs.push(parseResults(body));
  }

  onEnd() {
    if (this.runs.length > 0) console.log(sideBySide(this.runs));
  }
}
