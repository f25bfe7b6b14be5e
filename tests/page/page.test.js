// Every suite, in one process so that the browser starts once. Many use the golden recording, of
// tests/record/skirmish.rs.

import "./suites/moving.js";
import "./suites/finding.js";
import "./suites/timeline.js";
import "./suites/panels.js";
import "./suites/why.js";
import "./suites/comparing.js";
import "./suites/unusual.js";
import "./suites/guide.js";
