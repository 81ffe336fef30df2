// A stand-in for Moodle's SCORM 1.2 player, with the habits that can lose or invent a grade.
// `server` is what the gradebook holds. `faults` spoils the next commits, one each: a "refused"
// one answers "false", and a "lost" one answers "true", as does every commit while offline.
window.startMoodle = (server, mode) => {
  const [STATUS, SCORE] = ["cmi.core.lesson_status", "cmi.core.score.raw"];
  const values = {
    [STATUS]: "not attempted",
    "cmi.core.lesson_mode": mode,
    "cmi.core.credit": mode === "normal" ? "credit" : "no-credit",
    ...server,
  };
  const markedAsSent = { ...values };

  // It saves in every mode.
  function commit() {
    const changed = Object.entries(values).filter(([name, value]) => markedAsSent[name] !== value);
    Object.assign(markedAsSent, values);
    const fault = navigator.onLine ? window.faults.shift() : "lost";
    if (!fault) for (const [name, value] of changed) server[name] = String(value);
    return String(fault !== "refused");
  }

  Object.assign(window, { server, faults: [] });
  window.API = {
    LMSInitialize: () => "true",
    LMSGetValue: (name) => values[name] ?? "",
    LMSSetValue(name, value) {
      // So "100.0" is no change from "100".
      values[name] = name === SCORE ? Number(value) : value;
      return "true";
    },
    LMSCommit: commit,
    LMSFinish() {
      if (values[STATUS] === "not attempted") values[STATUS] = "completed";
      return commit();
    },
  };
};
